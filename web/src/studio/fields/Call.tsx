import { useState } from "react";
import { useTranslation } from "react-i18next";
import { type Bound, type Builtin, bind, type Parameter, type Place } from "../design";
import { placeholders, withArgument } from "./arguments";
import { Add, Remove } from "./Buttons";
import type { Field } from "./compose";
import { Expression } from "./Expression";
import { NameField } from "./NameField";
import { helpOn, local } from "./offers";
import { Part, Requirement, usePartsOf } from "./Part";
import { type Expects, freeName } from "./scope";
import { unquote } from "./syntax";

export type CallProps = {
  builtin: Builtin;
  args: Field[];
  onChange: (args: Field[]) => void;
  /** The place of an argument, by its position. */
  placeOf: (position?: number) => Place | undefined;
  /** Types that are known more exactly than the description says, by parameter. */
  exactly?: Record<string, Expects>;
};

/** The fields of a call, as the description of its function lays them out. Unused settings are folded away. */
export function Call(props: CallProps) {
  const { t } = useTranslation();
  const { builtin, args, onChange, placeOf } = props;
  const bound = bind(builtin, args);
  const isSetting = ({ parameter, positions }: Bound) =>
    parameter.optional && parameter.byName && !parameter.rest && positions.length === 0;
  // Which are folded is settled once, so that a field does not jump away from whoever is typing in it.
  const [folded] = useState(() => bound.filter(isSetting).map(({ parameter }) => parameter.name));
  const isFolded = ({ parameter }: Bound) => folded.includes(parameter.name);
  const fields = (each: Bound) =>
    each.parameter.rest ? (
      <Rest key={each.parameter.name} {...props} {...each} />
    ) : (
      <Argument key={each.parameter.name} {...props} {...each} />
    );
  const strays = [...args.entries()].filter(([position]) => !bound.some((each) => each.positions.includes(position)));
  return (
    <>
      {bound.filter((each) => !isFolded(each)).map(fields)}
      {strays.map(([position, { name, value }]) => (
        <div key={position} className="group">
          <Expression
            label={name ?? t("fields.extra")}
            value={value}
            at={placeOf(position)}
            onChange={(value) => onChange(args.with(position, { name, value }))}
          />
          <Remove name={name ?? t("fields.extra")} onClick={() => onChange(args.toSpliced(position, 1))} />
        </div>
      ))}
      {bound.some(isFolded) && (
        <details open={bound.some((each) => isFolded(each) && each.positions.length > 0) || undefined}>
          <summary>
            {t("fields.more")}{" "}
            <span>
              {bound
                .filter(isFolded)
                .map(({ parameter }) => local(parameter.label))
                .join(" · ")}
            </span>
          </summary>
          <div className="form">{bound.filter(isFolded).map(fields)}</div>
        </details>
      )}
    </>
  );
}

function Argument({ builtin, args, onChange, placeOf, exactly, parameter, positions: [position] }: CallProps & Bound) {
  const shared = {
    label: local(parameter.label),
    value: args[position ?? -1]?.value ?? "",
    at: placeOf(position),
    onChange: (value: string) => onChange(withArgument(builtin, args, parameter, value)),
  };
  if (builtin.result === "condition" && parameter.expects === "function") return <Requirement {...shared} />;
  return (
    <Expression
      {...shared}
      expects={exactly?.[parameter.name] ?? parameter.expects}
      optional={parameter.optional}
      placeholder={local(parameter.unset)}
      choices={parameter.choices}
      hint={helpOn(parameter)}
    />
  );
}

/** Any number of arguments: an ask's actions, an action's parameters or conditions, or the fields of a text. */
function Rest(props: CallProps & Bound) {
  const { t } = useTranslation();
  const { builtin, args, onChange, placeOf, parameter, positions } = props;
  const parts = usePartsOf(builtin, parameter, args);
  const label = local(parameter.label);
  const taken = [...args, ...(builtin.parameters ?? [])].flatMap(({ name }) => name ?? []);
  const add = (value: string, name: string) =>
    onChange(
      withArgument(
        builtin,
        args,
        parameter,
        value,
        freeName(name, (each) => taken.includes(each)),
      ),
    );
  const named = (name: string) => taken.includes(name);
  const missing = parts.length === 0 ? inBraces(props).filter((name) => !named(name)) : [];

  // A field that a text names is there before it has a value, and keeps its key, and so the focus, when it gets one.
  const rows = [
    ...positions.map((position) => ({ position, name: args[position]?.name, value: args[position]?.value ?? "" })),
    ...missing.map((name) => ({ position: undefined, name, value: "" })),
  ];
  return (
    <fieldset className="form rest">
      <legend className={rows.length > 0 ? undefined : "unseen"}>{label}</legend>
      {rows.map(({ position, name, value }, index) => {
        const title = name ?? unquote(/"[^"]*"/.exec(value)?.[0] ?? "") ?? `${label} ${index + 1}`;
        const inText = name !== undefined && inBraces(props).includes(name);
        const set = (field: Field) =>
          position === undefined ? add(field.value, field.name ?? "") : onChange(args.with(position, field));
        const field = { value, at: placeOf(position), onChange: (value: string) => set({ name, value }) };
        return (
          <fieldset key={inText ? name : index} className={inText ? undefined : "group"} aria-label={title}>
            {name !== undefined && !inText && (
              <NameField
                label={t("fields.name")}
                value={name}
                taken={taken}
                onChange={(name) => set({ name, value })}
              />
            )}
            {parts.length > 0 ? (
              <Part {...field} parts={parts} />
            ) : (
              <Expression {...field} label={inText ? `{${name}}` : t("fields.value")} expects={parameter.expects} />
            )}
            {position !== undefined && !inText && (
              <Remove name={title} onClick={() => onChange(args.toSpliced(position, 1))} />
            )}
          </fieldset>
        );
      })}
      <div className="adders">
        {parts.map(({ builtin, start, name }) => (
          <Add key={builtin.name} onClick={() => add(start, name)}>
            {local(builtin.title)}
          </Add>
        ))}
        {parts.length === 0 && <Add onClick={() => add("", "value")}>{label}</Add>}
      </div>
    </fieldset>
  );
}

/** The names that a call's texts have in braces, if a parameter takes the values for those. */
function inBraces({ args, parameter }: { args: Field[]; parameter: Parameter }) {
  return parameter.byName ? args.flatMap(({ name, value }) => (name ? [] : placeholders(unquote(value) ?? ""))) : [];
}
