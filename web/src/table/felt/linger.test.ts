import { expect, test } from "vitest";
import type { Wire } from "../../api/client";
import { glimpses } from "./linger";

const card = (id: string) => ({ id, properties: {}, labels: {}, display: { rank: id, suit: "" } });
const at = (name: string, ownerId = "") => ({ name, ownerId });
const [deck, middle, hand] = [at("deck"), at("middle"), at("hand", "bo")];

function event(type: "move" | "reveal", from: Wire["ZoneName"], to: Wire["ZoneName"], ids: string): Wire["Event"] {
  return { type, from, to, count: ids.length, cards: [...ids].map(card) };
}

function glimpsed(zone: Omit<Wire["Zone"], "cards">, ...events: Wire["Event"][]) {
  return glimpses([{ ...zone, cards: [] }], events).flatMap(({ cards }) => cards.map(({ id }) => id));
}

test("a trick is glimpsed whole, even if it is gathered card by card", () => {
  const events = [event("move", hand, middle, "b"), event("move", middle, deck, "a"), event("move", middle, deck, "b")];
  expect(glimpsed({ ...middle, seenBy: "everyone", count: 0 }, ...events)).toEqual(["a", "b"]);
});

test("a row that loses only one of its cards is drawn as it is", () => {
  const events = [event("move", deck, middle, "d"), event("move", middle, hand, "a")];
  expect(glimpsed({ ...middle, seenBy: "everyone", count: 3 }, ...events)).toEqual([]);
});

test("a hand that is shown and dealt again is glimpsed, but not one that is handed over", () => {
  const shown = event("reveal", hand, hand, "ab");
  const zone = { ...hand, seenBy: "owner", count: 2 } as const;
  expect(glimpsed(zone, shown, event("move", hand, deck, "ab"), event("move", deck, hand, "cd"))).toEqual(["a", "b"]);
  expect(glimpsed({ ...zone, count: 0 }, shown, event("move", hand, at("hand", "cy"), "ab"))).toEqual([]);
});
