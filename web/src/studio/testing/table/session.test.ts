import { expect, test } from "vitest";
import { advanced, type Run, readFaces, type Session, toggled, withDice } from "./session";

const turn = (action: string) => ({ seat: 0, action });
const run: Run = { moves: [turn("a"), turn("b"), turn("c")] };
const session: Session = { run, cursor: 1, bots: [], paused: false, secrets: true };

test("the moves ahead outlast making the same move again, but not another", () => {
  expect(advanced(session, { played: 1, added: [turn("b")] })).toEqual({ run, cursor: 2 });
  expect(advanced(session, { played: 1, added: [turn("x")] }).run.moves).toEqual([turn("a"), turn("x")]);
});

test("a card is chosen for one place at a time", () => {
  const hand = { zone: "hand", seat: 0 };
  const deck = { zone: "deck", seat: -1 };
  const held = toggled(toggled(run, 1, hand, "Q").run, 1, hand, "K");
  expect(held.cursor).toBe(1);
  const moved = toggled(held.run, 1, deck, "Q").run;
  expect(moved.placings?.map(({ zone, cards }) => `${zone} ${cards}`)).toEqual(["hand K", "deck Q"]);
  expect(toggled(moved, 1, deck, "Q").run.placings).toHaveLength(1);
  expect(toggled(moved, 0, deck, "J").run.placings).toEqual([{ step: 0, ...deck, cards: ["J"] }]);
});

test("dice are read as people type them", () => {
  expect(readFaces(" 6, ?；１、20 ")).toEqual([6, 0, 1, 20]);
  expect(readFaces("")).toEqual([]);
  for (const text of ["six", "-1", "2.5"]) expect(readFaces(text)).toBeUndefined();
  expect(withDice({ dice: [4] }, 3, [6]).dice).toEqual([4, 0, 0, 6]);
});
