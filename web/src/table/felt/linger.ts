import { useEffect, useState } from "react";
import type { Wire } from "../../api/client";
import { isOffTable, lately, type Scene, sameOwner, sameZone, stepNumber, table } from "../scene";

/** A zone as it is drawn, which may be as it was a moment ago. */
export type ShownZone = Wire["Zone"] & { goneTo?: Wire["ZoneName"] };

const trickTime = 1_400;
const showdownTime = 3_000;

/**
 * The zones as they were in the middle of a step, where that would never be seen: the rules gather a trick in the very
 * move that completes it, and may show hands and deal again in one.
 */
export function glimpses({ zones, viewerId }: Pick<Scene, "zones" | "viewerId">, { events }: Wire["Step"]) {
  return zones.flatMap((zone): ShownZone[] => {
    const from = (type: string) => (event: Wire["Event"]) => event.type === type && sameZone(event.from, zone);
    const into = (event: Wire["Event"]) => event.type === "move" && sameZone(event.to, zone);
    const last = events.findLastIndex(from("move"));
    const gone = events[last];
    if (!gone || zone.layout === "none" || (zone.ownerId === viewerId && viewerId !== "")) return [];

    const shown = events
      .slice(0, last)
      .filter(from("reveal"))
      .flatMap(({ cards }) => cards);
    const open = sameOwner(zone, table) && zone.seenBy === "everyone" && zone.layout !== "stack";
    const completed = open && events.slice(0, last).some(into);
    // A card that is shown as it passes between players is no showdown.
    const handedOver = zone.ownerId !== "" && gone.to.ownerId !== "";
    const seen = completed ? gone.cards : handedOver ? [] : shown;
    if (seen.length === 0) return [];
    const goneTo = isOffTable({ zones }, gone.to) ? { ...table, name: "" } : gone.to;
    return [{ ...zone, cards: seen, count: seen.length, goneTo }];
  });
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
  const own = steps.findLast(({ playerId }) => playerId === scene.viewerId)?.number ?? 0;
  const held = steps.findLast(
    (step) => step.number > expired && step.number >= own && glimpses(scene, step).length > 0,
  );
  const step = held ?? steps.at(-1);
  const glimpsed = step ? glimpses(scene, step) : [];
  const time = glimpsed.some(({ seenBy }) => seenBy !== "everyone") ? showdownTime : trickTime;
  const heldNumber = held?.number;
  useEffect(() => {
    if (heldNumber === undefined) return;
    const timer = setTimeout(() => setExpired(heldNumber), time);
    return () => clearTimeout(timer);
  }, [heldNumber, time]);

  const dealtAgain = step?.events.some(({ type }) => type === "shuffle");
  return scene.zones.map((zone) => {
    const covers = held ? !zone.cards.some(({ id }) => offered?.has(id)) : zone.count === 0 && !dealtAgain;
    return (covers && glimpsed.find((glimpse) => sameZone(glimpse, zone))) || zone;
  });
}
