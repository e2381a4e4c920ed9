import { useState } from "react";
import { useTranslation } from "react-i18next";
import { CardFace } from "../../../table/CardFace";
import { useStudio } from "../../useStudio";
import { AddButton, NameField } from "../controls";
import { Ownership, zoneLayouts } from "../Ownership";
import { Part } from "../Part";
import { addJokers, type Group, newCard, newSet, takesJokers } from "../presets";
import { type PartProps, usePart } from "../usePart";
import { CardSet } from "./CardSet";
import { CardTable } from "./CardTable";
import { isRow, type Run, runsOf } from "./rows";
import { Spreadsheet } from "./Spreadsheet";

const fanned = 4;

/** A zone that starts with cards. */
export function Deck(props: PartProps<"zones">) {
  const { t } = useTranslation();
  const { check } = useStudio();
  const { part } = props;
  const edit = usePart("zones", props);
  const runs = runsOf(check, part.name);
  const count = runs.reduce((sum, { copies }) => sum + copies, 0);
  const fan = runs.filter((_, i) => (runs.length - 1 - i) % Math.ceil(runs.length / fanned) === 0);
  return (
    <Part
      {...edit}
      title={part.name}
      note={part.note}
      summary={[count ? t("parts.cardCount", { count }) : "", t(`parts.seen-${part.seenBy}`)]}
      picture={
        <span className="part-fan" aria-hidden>
          {fan.map(({ card, first }) => (
            <CardFace key={first} face={card} />
          ))}
        </span>
      }
    >
      <Groups {...props} runs={runs} />
      <Spreadsheet zone={part} canExport={count > 0} onImport={(cards) => edit.set({ cards })} />
      <div className="part-fields">
        <NameField {...edit.subject} onChange={edit.rename} />
      </div>
      <Ownership part={part} owners={["table"]} layouts={zoneLayouts} onChange={edit.set} />
    </Part>
  );
}

function Groups({ runs, ...props }: PartProps<"zones"> & { runs: Run[] }) {
  const { t } = useTranslation();
  const { design, change } = useStudio();
  const { index } = props;
  const { cards = [] } = props.part;
  const edit = usePart("zones", props);
  // A set must not jump to the table while a formula in it is typed.
  const [editedSet, setEditedSet] = useState<Group["properties"]>();
  const [page, setPage] = useState(0);
  const groups = cards.map((group, index) => ({ group, index }));
  const isSet = (group: Group) => group.properties === editedSet || !isRow(group);
  const rows = groups.filter(({ group }) => !isSet(group));
  const append = (group: Group) => {
    edit.set({ cards: [...cards, group] });
    setPage(Infinity);
  };
  const hasJokers = runs.some(({ card }) => /joker|王/i.test(card.display.rank));

  return (
    <>
      {groups
        .filter(({ group }) => isSet(group))
        .map(({ group, index: i }) => (
          <CardSet
            key={i}
            group={group}
            path={`${edit.path}.cards.${i}`}
            runs={runs.filter(({ card }) => card.group === i)}
            onChange={(changed, key) => {
              setEditedSet(changed.properties);
              edit.set({ cards: cards.with(i, changed) }, key && `${i}.${key}`);
            }}
            onRemove={() => edit.set({ cards: cards.toSpliced(i, 1) })}
          />
        ))}
      {rows.length > 0 && <CardTable {...props} rows={rows} runs={runs} page={page} onPage={setPage} />}
      <div className="part-chips">
        <AddButton onClick={() => append(newCard(t("parts.newCard")))}>{t("parts.addCard")}</AddButton>
        <AddButton onClick={() => append(structuredClone(cards.findLast(isSet) ?? newSet))}>
          {t("parts.addSet")}
        </AddButton>
        {!hasJokers && takesJokers(design, index) && (
          <AddButton onClick={() => change((old) => addJokers(old, index))}>{t("parts.jokers")}</AddButton>
        )}
      </div>
    </>
  );
}
