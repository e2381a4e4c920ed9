import { useState } from "react";
import { useTranslation } from "react-i18next";
import { type Bound, type Builtin, bind, type Place } from "../design";
import { withArgument } from "./arguments";
import { Remove } from "./Buttons";
import type { Field } from "./compose";
import { Expression } from "./Expression";

import { helpOn, local } from "./offers";
import { Requirement } from "./Part";
import { Rest } from "./Rest";
import type { Expects } from "./scope";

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
  // An action's conditions are about its parameters, so they come after them.
  const bound = bind(builtin, args).toSorted(
    (a, b) => Number(a.parameter.expects === "condition") - Number(b.parameter.expects === "condition"),
  );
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
        <details ref={bound.some((each) => isFolded(each) && each.positions.length > 0) ? unfold : undefined}>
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

/** Shows a setting that has got a value, as by undo. Unlike the attribute, this does not fold it away when it is emptied. */
function unfold(details: HTMLDetailsElement | null) {
  details?.setAttribute("open", "");
}
