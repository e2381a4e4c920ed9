import type { ReactNode } from "react";

type Props<Value> = { label: string; value: Value; options: [Value, ReactNode][]; onChange: (value: Value) => void };

/** Buttons side by side, of which one is pressed. */
export function Switcher<Value extends string>({ label, value, options, onChange }: Props<Value>) {
  return (
    <fieldset className="switcher" aria-label={label}>
      {options.map(([option, text]) => (
        <button key={option} type="button" aria-pressed={option === value} onClick={() => onChange(option)}>
          {text}
        </button>
      ))}
    </fieldset>
  );
}
