import type { Wire } from "../../api/client";
import { isOffTable, type Scene, sameOwner, sameZone, table } from "../scene";

type Event = Wire["Event"];

/**
 * What is worth telling of a step besides the cards picked. Cards that are tidied off the table are left out, and those
 * that went the same way are one event, as are those dealt to or gathered from several players.
 */
export function consequences({ cards: picked, events }: Wire["Step"], scene: Pick<Scene, "zones">) {
  const laying = events.find(
    ({ type, cards }) => type === "move" && cards.length > 0 && cards[0]?.id === picked[0]?.id,
  );
  const told: Event[] = [];
  let firstMove = 0; // of those since anything else happened
  for (const event of events) {
    if (event.type !== "move") {
      firstMove = told.push(event);
    } else if (event !== laying && !sameZone(event.from, event.to) && !isOffTable(scene, event.to)) {
      const alike = told.slice(firstMove).find((other) => goTogether(other, event, isOffTable(scene, event.from)));
      if (alike) Object.assign(alike, merge(alike, event));
      else told.push({ ...event });
    }
  }
  return told.filter((event, i) => !isImplied(event, told[i + 1]));
}

/** Whether the event after one tells of the very same cards: as they move on, or in the rules' own words. */
function isImplied({ type, cards }: Event, next?: Event) {
  const named = next?.fields?.flatMap((field) => field.items ?? field).flatMap(({ face }) => face ?? []) ?? [];
  const retold = type === "reveal" && next?.type === "move" ? next.cards : named;
  const faces = (cards: Wire["Face"][]) => JSON.stringify(cards.map(({ labels }) => labels));
  return cards.length > 0 && faces(cards) === faces(retold);
}

function goTogether(a: Event, b: Event, fromOffTable: boolean) {
  if (a.from.name !== b.from.name || a.to.name !== b.to.name) return false;
  const [sameSource, sameTarget] = [sameOwner(a.from, b.from), sameOwner(a.to, b.to)];
  return (sameSource && sameTarget) || fromOffTable || sameOwner(b.from, table) || sameOwner(b.to, table);
}

function merge(a: Event, b: Event): Event {
  const count = a.count + b.count;
  if (sameZone(a.from, b.from) && sameZone(a.to, b.to)) return { ...a, count, cards: [...a.cards, ...b.cards] };
  return { ...a, count, cards: [], from: { name: a.from.name, ...table }, to: { name: a.to.name, ...table } };
}
