import { useState } from "react";

/**
 * Lets a form edit an expression by its parts. While one part is half typed the whole cannot be read, so the parts are
 * kept for as long as the expression is the one that they last made. Nothing is written until a part changes.
 */
export function useParts<Parts, Read extends Parts | undefined>(
  code: string,
  read: (code: string) => Read,
  write: (parts: Parts) => string,
  onChange: (code: string) => void,
) {
  const [kept, keep] = useState<{ code: string; parts: Parts }>();
  function change(parts: Parts) {
    const next = write(parts);
    keep({ code: next, parts });
    if (next !== code) onChange(next);
  }
  return [kept?.code === code ? kept.parts : read(code), change] as const;
}
