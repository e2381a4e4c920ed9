import type { Wire } from "../../api/client";
import { Expression } from "./Expression";

type Statement = { value?: string; target?: string; at?: Wire["Place"] };

/** The form for a statement. */
export function Inspector<S extends Statement>({ statement, onChange }: { statement: S; onChange: (next: S) => void }) {
  const { value = "", at } = statement;
  return <Expression label="=" value={value} at={at} onChange={(value) => onChange({ ...statement, value })} />;
}
