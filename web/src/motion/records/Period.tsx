import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Field, Select } from "../../ui/Field";

/** Whole days in the reader's time zone, in milliseconds. It ends just before `to`. */
export type Range = { from: number; to: number };

const lengths = [7, 30, 90, 365];

function midnight(at: Date, daysLater = 0) {
  return new Date(at.getFullYear(), at.getMonth(), at.getDate() + daysLater).getTime();
}

/** Today and the days before it. */
export function lastDays(days: number): Range {
  const today = new Date();
  return { from: midnight(today, 1 - days), to: midnight(today, 1) };
}

function asInput(ms: number) {
  return new Date(ms - new Date(ms).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** The fields that choose a range: some recent days, or any two dates. */
export function Period({ range, onChange }: { range: Range; onChange: (range: Range) => void }) {
  const { t } = useTranslation();
  const [days, setDays] = useState(lengths.find((length) => lastDays(length).from === range.from) ?? 0);

  function choose(length: number) {
    setDays(length);
    if (length) onChange(lastDays(length));
  }

  const date = (end: keyof Range, daysLater: number) => (
    <Field
      type="date"
      label={t(`motion.period.${end}`)}
      min="2000-01-01"
      max="9999-12-31"
      required
      defaultValue={asInput(range[end] - daysLater)}
      onChange={({ target }) => {
        if (target.validity.valid)
          onChange({ ...range, [end]: midnight(new Date(`${target.value}T12:00`), daysLater) });
      }}
    />
  );

  return (
    <>
      <Select label={t("motion.period.label")} value={days} onChange={({ target }) => choose(Number(target.value))}>
        {lengths.map((length) => (
          <option key={length} value={length}>
            {t("motion.period.last", { days: length })}
          </option>
        ))}
        <option value={0}>{t("motion.period.custom")}</option>
      </Select>
      {days === 0 && date("from", 0)}
      {days === 0 && date("to", 1)}
    </>
  );
}
