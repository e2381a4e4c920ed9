import { type ComponentProps, useId } from "react";

/** A checkbox, with what it means in small print. */
export function Choice({ label, hint, ...input }: { label: string; hint: string } & ComponentProps<"input">) {
  const id = useId();
  return (
    <div className="motion-choice">
      <input id={id} type="checkbox" aria-describedby={`${id}-hint`} {...input} />
      <label htmlFor={id}>{label}</label>
      <p id={`${id}-hint`} className="muted">
        {hint}
      </p>
    </div>
  );
}
