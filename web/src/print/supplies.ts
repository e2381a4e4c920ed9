import type { Wire } from "../api/client";

/** Whether a cube can stand in for a die. */
export function isCube({ sides }: Wire["KitDice"]) {
  return 6 % sides === 0;
}

/** More kinds of chip would be more than anyone cuts out. */
const mostKinds = 4;

/**
 * The chips of a game that has any, in powers of ten: for each player and a bank, the largest amount that a variable
 * starts with, and small change for it.
 */
export function chipsOf({ variables, players }: Pick<Wire["Kit"], "variables" | "players">) {
  const amounts = variables.filter(({ layout, items }) => layout === "chips" && !items).map(({ value }) => value);
  if (amounts.length === 0) return [];
  let left = Math.max(...amounts, 10);
  const chips = [];
  for (let worth = 10 ** Math.max(String(left).length - mostKinds, 0); left > 0; worth *= 10) {
    // At least five of each, and as many more as leave a multiple of the next.
    const count = Math.min(5 + ((((Math.ceil(left / worth) - 5) % 10) + 10) % 10), Math.ceil(left / worth));
    chips.push({ worth, count: count * (players.length + 1) });
    left -= count * worth;
  }
  return chips;
}
