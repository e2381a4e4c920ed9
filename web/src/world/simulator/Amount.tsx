import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Field } from "../../ui/Field";
import { useFigures } from "../../ui/figures";

type Props = { label: string; value?: number; least?: number; most: number; onChange: (value: number) => void };

/** A whole number. What is out of range is never passed on, and gives way to the last good value when it is left. */
export function Amount({ label, value = 0, least = 0, most, onChange }: Props) {
  const { t } = useTranslation();
  const { whole } = useFigures();
  const [typed, setTyped] = useState<{ text: string; valid: boolean }>();
  const invalid = typed?.valid === false;
  return (
    <Field
      label={label}
      type="number"
      inputMode="numeric"
      required
      min={least}
      max={most}
      value={typed?.text ?? value}
      aria-invalid={invalid}
      hint={invalid ? t("simulator.range", { least: whole(least), most: whole(most) }) : undefined}
      onChange={({ currentTarget: input }) => {
        setTyped({ text: input.value, valid: input.validity.valid });
        if (input.validity.valid) onChange(input.valueAsNumber);
      }}
      onBlur={() => setTyped(undefined)}
    />
  );
}
