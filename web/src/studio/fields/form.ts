import type { Statement } from "../design";

/** What the form for each kind of statement takes. */
export type FormProps = { statement: Statement; onChange: (statement: Statement) => void };

/** The place of one of a statement's fields, as problems name it. */
export function fieldOf({ at }: Statement, field: string | undefined) {
  return { ...at, field };
}
