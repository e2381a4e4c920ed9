import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Wire } from "../../../api/client";
import { useGlossary } from "../../../i18n/glossary";
import { isolated } from "../../../i18n/names";
import { InlineCard } from "../../../table/card/Print";
import { Field, Select } from "../../../ui/Field";
import { atEnd, readFaces, sameSpot, toggled, upTo, withDice, writeFaces } from "./session";
import type { Shown, Table } from "./useTable";

type Props = { table: Table; shown: Shown; setup: Wire["TestSetup"] };

/** Takes the luck out of the latest shuffle and of the dice. */
export function FixDeal(props: Props) {
  const { t } = useTranslation();
  const { deal } = props.shown;
  return (
    <>
      {deal && <Cards {...props} deal={deal} />}
      {props.setup.dice && <Dice {...props} />}
      {!deal && !props.setup.dice && <p className="muted">{t("testing.noChance")}</p>}
    </>
  );
}

function Cards({ table: { session, go }, shown, setup, deal }: Props & { deal: Wire["Deal"] }) {
  const { t } = useTranslation();
  const glossary = useGlossary();
  const [chosen, choose] = useState(0);
  const heaps = deal.heaps.toSorted((a, b) => Number(b.hand) - Number(a.hand));
  const heap = heaps[chosen] ?? heaps[0];
  if (!heap) return null;
  const placings = session.run.placings?.filter(({ step }) => step === deal.step) ?? [];
  const here = placings.find((placing) => sameSpot(placing, heap))?.cards ?? [];
  const fixed = new Set(placings.flatMap(({ cards }) => cards));
  const shuffled = new Set(heaps.flatMap(({ cards }) => cards));
  const full = here.length >= heap.cards.length;

  function nameOf({ zone, seat, team, hand }: Wire["Heap"]) {
    const owner = team ? glossary.team(team) : shown.snapshot.players[seat]?.username;
    const place = isolated(glossary.place(zone));
    const whole = owner ? t("testing.owned", { owner, name: place }) : place;
    return hand ? whole : t("testing.topOf", { pile: whole });
  }

  function release() {
    const earlier = session.run.placings?.filter(({ step }) => step < deal.step);
    go(atEnd({ ...upTo(session.run, deal.step), placings: earlier }));
  }

  return (
    <>
      <Select
        label={t("testing.putIn")}
        hint={deal.step > 0 ? t("testing.laterDealHint", { step: deal.step }) : t("testing.dealHint")}
        value={heaps.indexOf(heap)}
        onChange={({ target }) => choose(target.selectedIndex)}
      >
        {heaps.map((option, i) => (
          <option key={nameOf(option)} value={i}>
            {nameOf(option)}
          </option>
        ))}
      </Select>
      <fieldset className="card-choices" aria-label={t("testing.cardsToPut")}>
        {setup.cards
          .filter(({ name }) => shuffled.has(name))
          .map((card) => {
            const order = here.indexOf(card.name);
            return (
              <button
                key={card.name}
                type="button"
                className={order < 0 && fixed.has(card.name) ? "elsewhere" : undefined}
                aria-pressed={order >= 0}
                disabled={order < 0 && full}
                onClick={() => go(toggled(session.run, deal.step, heap, card.name))}
              >
                <InlineCard card={card} />
                {order >= 0 && !heap.hand && <small aria-hidden>{order + 1}</small>}
              </button>
            );
          })}
      </fieldset>
      {deal.missed && (
        <p role="status" className="notice warning">
          {t("testing.missed", { cards: deal.missed.map(isolated).join(t("table.comma")) })}
        </p>
      )}
      <p className="row spread muted">
        {t("testing.chosenCards", { chosen: here.length, most: heap.cards.length })}
        <button type="button" disabled={fixed.size === 0} onClick={release}>
          {t("testing.release")}
        </button>
      </p>
    </>
  );
}

function Dice({ table: { session, position, go }, shown: { rolled, rolls = [] } }: Props) {
  const { t } = useTranslation();
  const next = rolled + rolls.length;
  const ahead = session.run.dice?.slice(next) ?? [];
  const fix = (from: number, faces: number[]) => go(atEnd(withDice(upTo(session.run, position), from, faces)));
  return (
    <>
      {rolls.length > 0 && (
        <Faces
          key={`last ${rolled} ${rolls}`}
          label={t("testing.lastRolls")}
          faces={rolls}
          onChange={(faces) => fix(rolled, faces.length === rolls.length ? [...faces, ...ahead] : faces)}
        />
      )}
      <Faces
        key={`next ${next} ${ahead}`}
        label={t("testing.nextRolls")}
        hint={t("testing.diceHint")}
        faces={ahead}
        onChange={(faces) => fix(next, faces)}
      />
    </>
  );
}

type FacesProps = { label: string; hint?: string; faces: number[]; onChange: (faces: number[]) => void };

function Faces({ faces, onChange, ...labels }: FacesProps) {
  const { t } = useTranslation();
  const [wrong, setWrong] = useState(false);

  function commit(text: string) {
    const read = readFaces(text);
    setWrong(!read);
    if (read && String(read) !== String(faces)) onChange(read);
  }

  return (
    <div data-own-undo>
      <Field
        {...labels}
        defaultValue={writeFaces(faces)}
        aria-invalid={wrong}
        onBlur={({ target }) => commit(target.value)}
        onKeyDown={({ key, currentTarget }) => key === "Enter" && commit(currentTarget.value)}
      />
      {wrong && (
        <p role="alert" className="notice bad">
          {t("testing.badDice")}
        </p>
      )}
    </div>
  );
}
