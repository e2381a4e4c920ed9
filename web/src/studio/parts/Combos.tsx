import { useTranslation } from "react-i18next";
import type { Wire } from "../../api/client";
import { Select } from "../../ui/Field";
import { Expression } from "../fields/Expression";
import { useStudio } from "../useStudio";
import { AddButton, More, NameField } from "./controls";
import { typeOfProperty } from "./deck/rows";
import { readLiteral, writeLiteral } from "./literals";
import { describe, freshName, propertiesOf, renameUses } from "./naming/rename";
import { Part } from "./Part";
import { Pattern } from "./Pattern";
import { newPattern, patternNames } from "./presets";
import { TryCombo } from "./TryCombo";
import { type PartProps, usePart } from "./usePart";

/** A family of combos. */
export function Combos(props: PartProps<"combos">) {
  const { t } = useTranslation();
  const { change, check } = useStudio();
  const { part } = props;
  const { patterns } = part;
  const edit = usePart("combos", props);
  const names = patterns.map(({ name }) => name);

  function rename(pattern: Wire["DesignPattern"], name: string) {
    const renamed = { patterns: patterns.map((one) => (one === pattern ? { ...one, name } : one)) };
    change((design) => edit.edited(renameUses(design, check, { name: pattern.name, of: part.name }, name), renamed));
  }

  return (
    <Part {...edit} title={part.name} note={part.note} summary={[names.join(", ")]}>
      <div className="part-fields">
        <NameField {...edit.subject} onChange={edit.rename} />
        <WildRank code={part.wild} onChange={(wild) => edit.set({ wild })} />
      </div>
      <More>
        {(["wild", "natural", "strength"] as const).map((key) => (
          <Expression
            key={key}
            optional
            label={t(`parts.${key}`)}
            hint={t(`parts.${key}Hint`)}
            value={part[key] ?? ""}
            at={edit.at(key)}
            onChange={(code) => edit.set({ [key]: code || undefined }, key)}
          />
        ))}
      </More>
      <div className="part-values">
        {patterns.map((pattern, i) => (
          <Pattern
            key={i}
            pattern={pattern}
            family={part}
            path={`${edit.path}.patterns.${i}`}
            onChange={(changed, key) => edit.set({ patterns: patterns.with(i, changed) }, `${i}.${key}`)}
            onRename={(name) => rename(pattern, name)}
            onRemove={() => edit.set({ patterns: patterns.toSpliced(i, 1) })}
          />
        ))}
      </div>
      <div className="part-chips">
        {patternNames.map((kind) => (
          <AddButton
            key={kind}
            onClick={() =>
              edit.set({ patterns: [...patterns, { ...newPattern(kind), name: freshName(kind, new Set(names)) }] })
            }
          >
            {t(`parts.pattern-${kind}`)}
          </AddButton>
        ))}
      </div>
      <TryCombo family={part.name} />
    </Part>
  );
}

/** Offers the usual ways to have wild cards: none, the jokers, or those of one rank. */
function WildRank({ code = "", onChange }: { code?: string; onChange: (code: string | undefined) => void }) {
  const { t } = useTranslation();
  const { design, check } = useStudio();
  const rank = propertiesOf(design).find((name) => describe(design, name).role === "rank") ?? "rank";
  const isNumber = typeOfProperty(check, rank)?.kind === "number";
  const choices = new Map<string, string>([["", t("parts.noWild")]]);
  const jokers = new Set<string>();
  for (const { display, properties } of check?.cards ?? []) {
    if (!display.rank) continue;
    const value = isNumber ? String(properties[rank]) : writeLiteral(display.rank, { kind: "text" });
    choices.set(`lambda c: c.${rank} == ${value}`, display.rank);
    if (/joker/i.test(readLiteral(value)?.text ?? "")) jokers.add(value);
  }
  if (jokers.size > 1) choices.set(`lambda c: c.${rank} in [${[...jokers].join(", ")}]`, t("parts.jokers"));
  if (!choices.has(code)) choices.set(code, t("parts.byFormula"));
  return (
    <Select label={t("parts.wildCards")} value={code} onChange={(event) => onChange(event.target.value || undefined)}>
      {[...choices].map(([value, words]) => (
        <option key={value} value={value}>
          {words}
        </option>
      ))}
    </Select>
  );
}
