import { memo } from "react";
import { useTranslation } from "react-i18next";
import type { Wire } from "../../api/client";
import { useGlossary } from "../../i18n/glossary";
import { InlineCard } from "../card/Print";
import { nameOf, type Scene } from "../scene";
import { Announcement, Filled, numbered, Values } from "../Value";
import { consequences } from "./consequences";
import { thirdPerson } from "./verbs";

type Props = { step: Wire["Step"]; scene: Scene };

/** A step in words. It needs of its scene only what never changes: who plays, and which zones there are. */
export const Told = memo(Telling, (before, after) => before.step === after.step);

function Telling({ step, scene }: Props) {
  const { t } = useTranslation();
  return (
    <>
      <p>{step.playerId ? <Move step={step} scene={scene} /> : t("table.began")}</p>
      {numbered(consequences(step, scene)).map(([key, event]) => (
        <p key={key} className={event.type === "announce" ? "announced" : "consequence"}>
          {event.type === "announce" ? <Announcement event={event} /> : <Happening event={event} scene={scene} />}
        </p>
      ))}
    </>
  );
}

function Move({ step, scene }: Props) {
  const { t, i18n } = useTranslation();
  const glossary = useGlossary();
  const { playerId, action, values, cards, combo, byBot, timedOut } = step;
  const standIn = byBot && scene.players.some(({ id, bot }) => id === playerId && !bot);
  const verb = i18n.language === "en" ? thirdPerson(glossary.text(action)) : undefined;
  return (
    <>
      <b dir="auto">{nameOf(scene, playerId)}</b> {action ? (verb ?? glossary.name(action)) : t("table.sealed")}{" "}
      <Values values={values} /> <Cards cards={cards} />{" "}
      {combo?.kind && <span className="badge">{glossary.name(combo.kind)}</span>}{" "}
      {timedOut && <span className="badge">{t("table.timedOut")}</span>}
      {standIn && <span className="badge">{t("bots.madeMove")}</span>}
    </>
  );
}

function Happening({ event, scene }: { event: Wire["Event"]; scene: Scene }) {
  const { t } = useTranslation();
  const glossary = useGlossary();
  const { type, from, to, count, cards } = event;
  const ownerOf = ({ ownerId, team }: Wire["ZoneName"]) => (team ? glossary.team(team) : nameOf(scene, ownerId));
  const [giver, taker] = [ownerOf(from), ownerOf(to)];
  const shared = (zone: Wire["ZoneName"]) =>
    !ownerOf(zone) && scene.zones.some((other) => other.name === zone.name && ownerOf(other));

  function sentence() {
    if (type === "shuffle") return "shuffled";
    if (type === "reveal") return giver ? "shows" : "turnedUp";
    if (shared(to)) return shared(from) ? "passedOn" : "dealt";
    if (giver && taker && giver !== taker) return "gives";
    if (giver) return "puts";
    return taker ? "takes" : "moved";
  }

  const parts = {
    giver: <bdi>{giver}</bdi>,
    taker: <bdi>{taker}</bdi>,
    from: glossary.place(from.name),
    to: glossary.place(to.name),
    cards: cards.length < count ? t("table.cards", { count }) : <Cards cards={cards} />,
  };
  return (
    <>
      <Filled text={t(`table.${sentence()}`)} parts={parts} /> {cards.length < count && <Cards cards={cards} />}
    </>
  );
}

function Cards({ cards }: { cards: Wire["Card"][] }) {
  return numbered(cards).map(([key, card]) => <InlineCard key={key} card={card} />);
}
