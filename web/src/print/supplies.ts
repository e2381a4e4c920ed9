import type { Wire } from "../api/client";

/** Whether a cube can stand in for a die. */
export function isCube({ sides }: Wire["KitDice"]) {
  return 6 % sides === 0;
}

/** More kinds of chip would be more than anyone cuts out. */
const mostKinds = 4;

/** The chips of a game that has any, in powers of ten: a starting stack for each player, and one for a bank. */
export function chipsOf({ stack, players }: Pick<Wire["Kit"], "stack" | "players">) {
  const chips = [];
  let left = stack && Math.max(stack, 10);
  for (let worth = 10 ** Math.max(String(left).length - mostKinds, 0); left > 0; worth *= 10) {
    // There is always some small change, and what is left is a multiple of the next kind.
    const needed = Math.ceil(left / worth);
    const count = needed < 5 ? needed : 5 + ((needed - 5) % 10);
    chips.push({ worth, count: count * (players.length + 1) });
    left -= count * worth;
  }
  return chips;
}
