import { useState } from "react";
import type { Wire } from "../../api/client";

export const orders = ["suit", "rank"] as const;

export type Order = (typeof orders)[number];

/** Where the rules put a card's rank or suit among the others. A card without one, such as a joker, comes last. */
function position({ display, labels, properties }: Wire["Face"], part: Order) {
  const name = [part, ...Object.keys(labels)].find((name) => labels[name] === display[part]);
  return (name === undefined ? undefined : properties[name]) ?? Number.MAX_SAFE_INTEGER;
}

/** Cards in the viewer's order, or with none in that of the rules. */
export function sorted<Card extends Wire["Face"]>(cards: Card[], order?: Order) {
  if (!order) return cards;
  const then = order === "suit" ? "rank" : "suit";
  return cards.toSorted((a, b) => position(a, order) - position(b, order) || position(a, then) - position(b, then));
}

export function isSortable(cards: Wire["Face"][]) {
  return cards.length > 3 && cards.some(({ display }) => display.rank && display.suit);
}

/** How the viewer likes their hand in a game, which this browser remembers. */
export function useOrder(gameId = "") {
  const key = `order ${gameId}`;
  const [order, setOrder] = useState(() => orders.find((order) => order === localStorage.getItem(key)));
  function choose(chosen?: Order) {
    setOrder(chosen);
    if (chosen) localStorage.setItem(key, chosen);
    else localStorage.removeItem(key);
  }
  return [order, choose] as const;
}
