import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Wire } from "../../api/client";
import { useGlossary } from "../../i18n/glossary";
import { Value } from "../Value";
import { isOnBoard } from "./picking";

/** More options than this are a list, and more numbers than that a slider, instead of a button each. */
const [mostOptions, mostNumbers] = [14, 6];

/** A parameter's values, if they are few enough for a button each. */
export function choicesOf({ type, options, min, max }: Wire["Parameter"]) {
  if (options.length > mostOptions) return undefined;
  if (options.length > 0) return options.map(({ name, value }) => ({ type, value, label: name }));
  if (max - min >= mostNumbers) return undefined;
  return Array.from({ length: max - min + 1 }, (_, i) => ({ type, value: min + i, label: String(min + i) }));
}

/** The field of a form that gives a parameter its value. A cell's comes from the board, and is only shown here. */
export function Parameter({ parameter, tapped }: { parameter: Wire["Parameter"]; tapped?: number }) {
  const { t } = useTranslation();
  const glossary = useGlossary();
  const choices = choicesOf(parameter);
  const { name, type, options } = parameter;
  const label = glossary.name(name);

  if (isOnBoard(parameter)) {
    const cell = options.find(({ value }) => value === tapped);
    return (
      <span className="aside">
        {label} <b>{cell ? glossary.text(cell.name) : t("table.tap")}</b>
      </span>
    );
  }
  if (choices) {
    return (
      <fieldset className="pills" aria-label={label}>
        <span className="aside">{label}</span>
        {choices.map((choice) => (
          <label key={`${choice.label} ${choice.value}`}>
            <input type="radio" name={name} value={choice.value} defaultChecked={choices.length === 1} required />
            <Value value={choice} />
          </label>
        ))}
      </fieldset>
    );
  }
  if (options.length === 0) return <Amount parameter={parameter} label={label} />;
  return (
    <label className="aside">
      {label}{" "}
      <select name={name}>
        {options.map(({ name, value }) => (
          <option key={`${name} ${value}`} value={value}>
            {glossary.value({ type, value, label: name })}
          </option>
        ))}
      </select>
    </label>
  );
}

function Amount({ parameter: { name, min, max }, label }: { parameter: Wire["Parameter"]; label: string }) {
  const [value, setValue] = useState(String(min));
  const range = { min, max, value, onChange: (event: { target: HTMLInputElement }) => setValue(event.target.value) };
  return (
    <span className="amount">
      <small aria-hidden>{min}</small>
      <input type="range" aria-label={label} {...range} />
      <small aria-hidden>{max}</small>
      <input type="number" name={name} aria-label={`${label} (${min}–${max})`} required {...range} />
    </span>
  );
}
