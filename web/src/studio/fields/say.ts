import { parse } from "./syntax";

/** An expression in plain words where that is clear, and else as it is written. */
export function say(expression: string) {
  const term = parse(expression);
  return term?.kind === "text" ? term.value : expression;
}
