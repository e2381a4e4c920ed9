import type { CSSProperties } from "react";
import { useTranslation } from "react-i18next";
import { useGlossary } from "../../../i18n/glossary";
import { CardFace } from "../../../table/CardFace";
import { Expression } from "../../fields/Expression";
import { useStudio } from "../../useStudio";
import { IconButton } from "../controls";
import { Remove } from "../Part";
import type { Group } from "../presets";
import { Values } from "../Values";
import { AddProperty } from "./AddProperty";
import type { Run } from "./rows";

type Props = {
  group: Group;
  path: string;
  runs: Run[];
  onChange: (group: Group, key?: string) => void;
  onRemove: () => void;
};

const firstValues = { text: '["a", "b"]', number: "[1, 2]", truth: "[False, True]" };

/** Breaks the preview after each suit, if the cards come suit by suit. */
function suitRows(runs: Run[]) {
  const length = runs.findIndex(({ card }) => card.display.suit !== runs[0]?.card.display.suit);
  return length >= 5 && length <= 13 ? ({ "--per-row": length } as CSSProperties) : undefined;
}

/** A card for each combination of some properties' values. */
export function CardSet({ group, path, runs, onChange, onRemove }: Props) {
  const { t } = useTranslation();
  const glossary = useGlossary();
  const { problems } = useStudio();
  const { properties } = group;
  return (
    <fieldset
      className="part-inner"
      aria-label={t("parts.set")}
      data-faulty={problems.some(({ at }) => at.flow === path) || undefined}
    >
      <div className="row spread">
        <p className="muted grow">{t("parts.setHint")}</p>
        <IconButton icon="delete" label={t("parts.deleteSet")} onClick={onRemove} />
      </div>
      {runs.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        <ul className="part-cards" style={suitRows(runs)} tabIndex={0} aria-label={t("parts.preview")}>
          {runs.map(({ card, first, copies }) => (
            <li key={first}>
              <CardFace face={card} />
              {copies > 1 && <span className="badge">×{copies}</span>}
            </li>
          ))}
        </ul>
      )}
      {properties.map(({ name = "", value }, i) => (
        <div key={name} className="part-property">
          <Values
            label={glossary.name(name)}
            value={value}
            at={{ flow: path, field: `properties.${i}` }}
            onChange={(value) => onChange({ ...group, properties: properties.with(i, { name, value }) }, name)}
          />
          <Remove
            name={name}
            subject={{ name, owner: "card" }}
            onRemove={() => onChange({ ...group, properties: properties.toSpliced(i, 1) })}
          />
        </div>
      ))}
      <div className="part-tools">
        <Expression
          optional
          label={t("parts.copiesOfEach")}
          expects="number"
          value={group.copies ?? ""}
          at={{ flow: path, field: "copies" }}
          onChange={(copies) => onChange({ ...group, copies: copies || undefined }, "copies")}
        />
        <AddProperty
          taken={properties.map(({ name }) => name)}
          onAdd={({ name, kind }) =>
            onChange({ ...group, properties: [...properties, { name, value: firstValues[kind] }] })
          }
        />
      </div>
    </fieldset>
  );
}
