import { useEffect, useState } from "react";
import type { Wire } from "../../api/client";
import { lately, type Scene, sameZone, stepNumber } from "../scene";

/** A zone as it is drawn, which may be as it was a moment ago. */
export type ShownZone = Wire["Zone"] & { goneTo?: Wire["ZoneName"] };

type Event = Wire["Event"];

const trickTime = 1_400;
const showdownTime = 3_000;

/**
 * The zones as they were in the middle of a step, where that would never be seen: the rules gather a trick in the very
 * move that completes it, and may show hands and deal again in one. The zones are given as the later events left them.
 */
export function glimpses(zones: Wire["Zone"][], events: Event[], later: Event[] = []) {
  return zones.flatMap((zone): ShownZone[] => {
    const leaves = ({ type, from, to }: Event) => type === "move" && sameZone(from, zone) && !sameZone(to, zone);
    const arrives = ({ type, from, to }: Event) => type === "move" && sameZone(to, zone) && !sameZone(from, zone);
    const last = events.findLastIndex(leaves);
    const { to } = events[last] ?? {};
    const since = [...events.slice(last + 1), ...later];
    const emptied = zone.count === total(since.filter(arrives)) - total(since.filter(leaves));
    if (!to || !emptied || zone.layout === "none") return [];

    const until = events.slice(0, last + 1);
    const completed = zone.seenBy === "everyone" && zone.layout !== "stack" && until.some(arrives);
    const gathered = until.slice(until.findLastIndex(arrives) + 1).filter(leaves);
    // A card that is shown as it passes between players is no showdown.
    const handedOver = zone.ownerId !== "" && to.ownerId !== "";
    const shown = until.filter(({ type, from }) => type === "reveal" && sameZone(from, zone) && !handedOver);
    const seen = (completed ? gathered : shown).flatMap(({ cards }) => cards);
    const cards = [...new Map(seen.map((card) => [card.id, card])).values()];
    return cards.length > 0 ? [{ ...zone, cards, count: cards.length, goneTo: to }] : [];
  });
}

function total(events: Event[]) {
  return events.reduce((sum, { count }) => sum + count, 0);
}

/**
 * The zones to draw. A glimpse stays for a moment however quickly others play on, and after that for as long as its
 * zone is empty and nobody moves. Nothing else is held back, and the viewer's next move ends it.
 */
export function useLingering(scene: Scene, offered?: Set<string>): ShownZone[] {
  const now = stepNumber(scene);
  const [expired, setExpired] = useState(now);
  const [furthest, setFurthest] = useState(now);
  if (now !== furthest) {
    setFurthest(now);
    // A replay can go back or leap, and a match can be taken back.
    if (now < furthest || !scene.sessionId) setExpired(now);
  }

  const steps = lately(scene);
  const during = ({ number, events }: Wire["Step"]) =>
    glimpses(
      scene.zones,
      events,
      steps.flatMap((step) => (step.number > number ? step.events : [])),
    );
  const own = steps.findLast(({ playerId }) => playerId === scene.viewerId)?.number ?? 0;
  const held = steps.findLast((step) => step.number > expired && step.number >= own && during(step).length > 0);
  const step = held ?? steps.at(-1);
  const glimpsed = step ? during(step) : [];
  const time = glimpsed.some(({ seenBy, ownerId }) => ownerId || seenBy !== "everyone") ? showdownTime : trickTime;
  const heldNumber = held?.number;
  useEffect(() => {
    if (heldNumber === undefined) return;
    const timer = setTimeout(() => setExpired(heldNumber), time);
    return () => clearTimeout(timer);
  }, [heldNumber, time]);

  const dealtAgain = step?.events.some(({ type }) => type === "shuffle");
  return scene.zones.map((zone) => {
    const needed = zone.cards.some(({ id }) => offered?.has(id) || (zone.ownerId && zone.ownerId === scene.viewerId));
    const covers = held ? !needed : zone.count === 0 && !dealtAgain;
    return (covers && glimpsed.find((glimpse) => sameZone(glimpse, zone))) || zone;
  });
}
