import { useTranslation } from "react-i18next";
import type { Bound } from "../design";
import { placeholders, withArgument } from "./arguments";
import { Add, Remove } from "./Buttons";
import type { CallProps } from "./Call";
import type { Field } from "./compose";
import { Expression } from "./Expression";
import { NameField } from "./NameField";
import { local } from "./offers";
import { Part, usePartsOf } from "./Part";
import { freeName } from "./scope";
import { unquote } from "./syntax";

/** Any number of arguments: an ask's actions, an action's parameters or conditions, or the fields of a text. */
export function Rest({ builtin, args, onChange, placeOf, parameter, positions }: CallProps & Bound) {
  const { t } = useTranslation();
  const parts = usePartsOf(builtin, parameter, args, placeOf());
  const label = local(parameter.label);
  const taken = [...args, ...(builtin.parameters ?? [])].flatMap(({ name }) => name ?? []);
  const texts = parameter.byName && parts.length === 0 ? args.filter(({ name }) => !name) : [];
  const inBraces = [...new Set(texts.flatMap(({ value }) => placeholders(unquote(value) ?? "")))];

  function add(value: string, wish = "value") {
    const name = freeName(wish, (each) => taken.includes(each));
    onChange(withArgument(builtin, args, parameter, value, name));
  }

  /** A name in braces has its field before it has a value. */
  function fieldInText(name: string) {
    const position = positions.find((position) => args[position]?.name === name);
    if (position === undefined && taken.includes(name)) return null;
    return (
      <Expression
        key={name}
        label={`{${name}}`}
        value={args[position ?? -1]?.value ?? ""}
        at={placeOf(position)}
        onChange={(value) =>
          position === undefined ? add(value, name) : onChange(args.with(position, { name, value }))
        }
      />
    );
  }

  function group(position: number, index: number) {
    const { name, value = "" } = args[position] ?? {};
    const set = (field: Field) => onChange(args.with(position, field));
    const field = { value, at: placeOf(position), onChange: (value: string) => set({ name, value }) };
    const kind = local(parts.find(({ builtin }) => value.startsWith(builtin.name))?.builtin.title);
    const title = `${kind || label} ${index + 1}`;
    return (
      <fieldset key={index} className="group" aria-label={title}>
        {kind && <p className="group-title">{kind}</p>}
        {name !== undefined && (
          <NameField label={t("fields.name")} value={name} taken={taken} onChange={(name) => set({ name, value })} />
        )}
        {parts.length > 0 ? (
          <Part {...field} parts={parts} />
        ) : (
          <Expression {...field} label={t("fields.value")} expects={parameter.expects} />
        )}
        <Remove name={title} onClick={() => onChange(args.toSpliced(position, 1))} />
      </fieldset>
    );
  }

  return (
    <fieldset className="form rest">
      <legend className={parts.length === 0 && positions.length + inBraces.length > 0 ? undefined : "unseen"}>
        {label}
      </legend>
      {inBraces.map(fieldInText)}
      {positions.filter((position) => !inBraces.includes(args[position]?.name ?? "")).map(group)}
      <div className="adders">
        {parts.map(({ builtin, start, name }) => (
          <Add key={builtin.name} onClick={() => add(start, name)}>
            {local(builtin.title)}
          </Add>
        ))}
        {parts.length === 0 && <Add onClick={() => add("")}>{parameter.byName ? t("fields.addValue") : label}</Add>}
      </div>
    </fieldset>
  );
}
