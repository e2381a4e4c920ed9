import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Chips, IconButton, Settled } from "./controls";
import { Remove } from "./Part";

type Props = {
  label: string;
  values: string[];
  /** The enum whose values they are, if they are one's. */
  of?: string;
  onChange: (values: string[]) => void;
  onRename?: (from: string, to: string) => void;
};

/** Values in order. Picking one offers to change, move or delete it. */
export function ValueList({ label, values, of, onChange, onRename }: Props) {
  const { t } = useTranslation();
  const [picked, pick] = useState(-1);
  const value = values[picked];

  function shift(by: number) {
    onChange(values.toSpliced(picked, 1).toSpliced(picked + by, 0, value ?? ""));
    pick(picked + by);
  }

  function append(input: HTMLInputElement) {
    const added = input.value.split(/[,，、]/).flatMap((typed) => typed.trim() || []);
    input.value = "";
    if (added.length > 0) onChange([...values, ...added]);
  }

  return (
    <div className="part-values">
      <Chips label={label}>
        {values.map((one, i) => (
          <button
            key={i}
            type="button"
            className="part-chip"
            aria-pressed={i === picked}
            onClick={() => pick(i === picked ? -1 : i)}
          >
            <bdi>{one || "–"}</bdi>
          </button>
        ))}
        <input
          dir="auto"
          data-own-undo
          aria-label={t("parts.addValue")}
          placeholder={t("parts.addValue")}
          onBlur={(event) => append(event.target)}
          onKeyDown={(event) => event.key === "Enter" && !event.nativeEvent.isComposing && append(event.currentTarget)}
        />
      </Chips>
      {value !== undefined && (
        <div className="part-tools">
          <Settled
            key={picked}
            label={t("parts.value")}
            value={value}
            refuse={(typed) => (!typed || (of && values.includes(typed)) ? t("parts.valueTaken") : undefined)}
            onChange={(to) => (onRename ? onRename(value, to) : onChange(values.with(picked, to)))}
          />
          <IconButton icon="earlier" label={t("parts.earlier")} disabled={picked === 0} onClick={() => shift(-1)} />
          <IconButton
            icon="later"
            label={t("parts.later")}
            disabled={picked === values.length - 1}
            onClick={() => shift(1)}
          />
          <Remove
            name={value}
            subject={of ? { name: value, of } : undefined}
            onRemove={() => {
              onChange(values.toSpliced(picked, 1));
              pick(-1);
            }}
          />
        </div>
      )}
    </div>
  );
}
