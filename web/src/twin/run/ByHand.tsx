import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useGlossary } from "../../i18n/glossary";
import { InlineCard } from "../../table/card/Print";
import { nameOf, type Scene, zoneKey } from "../../table/scene";
import { Dialog } from "../../ui/Dialog";
import { Field, Select } from "../../ui/Field";
import { moving } from "../entries";
import { inBoth, oneLine } from "../wording";
import type { Action, Kind } from "./actions";
import type { Desk } from "./desk";
import type { Turn } from "./turn";

type Props = { desk: Desk; scene: Scene; turn: Turn; onClose: () => void };

/**
 * Enters any move that fits the game's schema, and leaves it to the server to judge: one that is not on offer, or one
 * that follows others which a dead connection is holding up.
 */
export function ByHand({ desk, scene, turn: { actions, questions }, onClose }: Props) {
  const { t } = useTranslation();
  const glossary = useGlossary();
  const { state, version } = desk.table;
  const [seen] = useState(version);
  const offered = questions.flatMap(({ moves }) => moves.map(({ command }) => command));
  const [chosen, choose] = useState(
    Math.max(
      actions.findIndex(({ type }) => type === offered[0]?.type),
      0,
    ),
  );
  const [cards, setCards] = useState<string[]>([]);
  const action = actions[chosen] as Action;
  // Commands that were waiting when this opened may have been accepted since, and this one follows them.
  const [ahead] = useState(desk.outbox.waiting.at(-1)?.message);

  function submit(form: FormData) {
    const typed = (name: string) => oneLine(String(form.get(name) ?? ""));
    const values = action.fields.map(({ name, kind }) => [
      name,
      kind === "cards" ? cards : read(kind, typed(`field ${name}`)),
    ]);
    const combo = typed("combo") ? { combo: { kind: typed("combo") } } : {};
    const command = { type: action.type, playerId: typed("playerId"), ...Object.fromEntries(values), ...combo };
    const given = action.fields.map(({ name }) => typed(`field ${name}`));
    const words = inBoth((_, language) => {
      const name = desk.session.translations[language]?.[action.name] ?? action.name.replaceAll("_", " ");
      return [name, ...given].join(" ").trim();
    });
    const dice = typed("dice").match(/\d+/g)?.map(Number);
    desk.enter(ahead ? ahead.expectedVersion + 1 : seen, moving(state, { command, words }, dice));
    onClose();
  }

  const players = state.players.map(({ id, name }) => (
    <option key={id} value={id}>
      {name}
    </option>
  ));

  function control({ name, kind }: Action["fields"][number]) {
    const field = { label: glossary.name(name), name: `field ${name}`, required: true };
    if (kind === "cards") return <Cards label={field.label} {...{ scene, cards }} onChange={setCards} />;
    if (kind === "number") return <Field {...field} type="number" />;
    if (kind === "label") {
      const known = new Set(offered.flatMap((command) => (name in command ? String(command[name]) : [])));
      return (
        <>
          <Field {...field} list={`twin-${name}`} autoComplete="off" />
          <datalist id={`twin-${name}`}>
            {[...known].map((label) => (
              <option key={label} value={label} label={glossary.text(label)} />
            ))}
          </datalist>
        </>
      );
    }
    if (kind === "player") return <Select {...field}>{players}</Select>;
    const labels =
      kind === "truth" ? ["True", "False"] : scene.boards.flatMap(({ cells }) => cells.map(({ label }) => label));
    return (
      <Select {...field}>
        {[...new Set(labels)].map((label) => (
          <option key={label} value={label}>
            {glossary.setting(label)}
          </option>
        ))}
      </Select>
    );
  }

  return (
    <Dialog title={t("twin.byHandTitle")} onClose={onClose}>
      <p className="muted">{t("twin.byHandHint")}</p>
      <form className="stack" action={submit}>
        <div className="fields">
          <Select label={t("twin.who")} name="playerId" defaultValue={String(ahead?.playerId ?? state.turn[0])}>
            {players}
          </Select>
          <Select label={t("twin.action")} value={chosen} onChange={({ target }) => choose(Number(target.value))}>
            {actions.map((action, i) => (
              <option key={JSON.stringify(action)} value={i}>
                {glossary.name(action.name)}
              </option>
            ))}
          </Select>
        </div>
        {action.fields.map((field) => (
          <div key={`${chosen} ${field.name}`}>{control(field)}</div>
        ))}
        {action.takesCombo && <Field label={t("twin.combo")} name="combo" autoComplete="off" />}
        {action.takesDice && (
          <Field label={t("twin.dice")} name="dice" pattern="\D*(\d{1,9}(\D+|$))*" autoComplete="off" />
        )}
        <button type="submit" className="primary">
          {t("twin.enter")}
        </button>
      </form>
    </Dialog>
  );
}

function read(kind: Kind, text: string) {
  return kind === "number" ? Number(text) : kind === "truth" ? text === "True" : text;
}

type CardsProps = { label: string; scene: Scene; cards: string[]; onChange: (cards: string[]) => void };

/** Picks from every card on the table. They keep the order in which they are ticked. */
function Cards({ label, scene, cards, onChange }: CardsProps) {
  const glossary = useGlossary();
  return (
    <fieldset className="stack" aria-label={label}>
      {scene.zones
        .filter((zone) => zone.cards.length > 0)
        .map((zone) => (
          <fieldset key={zoneKey(zone)} className="row">
            <legend>
              <bdi>{nameOf(scene, zone.ownerId)}</bdi> {glossary.name(zone.name)}
            </legend>
            {zone.cards.map((card) => (
              <label key={card.id} className="row twin-card">
                <input
                  type="checkbox"
                  checked={cards.includes(card.id)}
                  onChange={({ target }) =>
                    onChange(target.checked ? [...cards, card.id] : cards.filter((id) => id !== card.id))
                  }
                />
                <InlineCard card={card} />
              </label>
            ))}
          </fieldset>
        ))}
    </fieldset>
  );
}
