import type { Wire } from "../../api/client";
import { Field } from "../../ui/Field";

type Props = {
  label: string;
  value: string;
  onChange: (value: string) => void;
  at: Wire["Place"] | undefined;
  expects?: string;
  hint?: string;
  optional?: boolean;
};

/** The one input for an expression. */
export function Expression({ label, hint, value, onChange }: Props) {
  return <Field label={label} hint={hint} value={value} onChange={(event) => onChange(event.target.value)} />;
}
