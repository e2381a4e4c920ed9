import { expect, test } from "vitest";
import type { Check, Design } from "../design";
import { fromTable } from "./deck/rows";
import { readList, writeList } from "./literals";
import { renameUses, toName } from "./naming/rename";
import { boards, decks } from "./presets";
import { missedBy } from "./staples";

const empty: Design = { language: 1, name: "Test", players: { min: 2, max: 2 }, functions: [] };

test.each([
  ["range(1, 3)", "3", "[1, 2, 3]"],
  ["[1, 2]", "J", '["1", "2", "J"]'],
  ["['1']", "2", '["1", "2"]'],
  ['[Rank("2")]', "Q", '[Rank("2"), Rank("Q")]'],
])("%s with %s added is %s", (code, added, expected) => {
  const list = readList(code);
  expect(writeList([...(list?.texts ?? []), added], list)).toBe(expected);
});

test.each(["[1, N]", '[1, "a"]', "range(N)", "range(1, 9, 2)", "range(500)", "[1,"])("%s stays a formula", (code) => {
  expect(readList(code)).toBeUndefined();
});

test("a second deck shares the first one's ranks, and leaves its cards as they were", () => {
  const { zones, enums } = decks.withJokers(decks.short(empty));
  expect(enums?.map(({ name }) => name)).toEqual(["Suit", "Rank"]);
  expect(enums?.[1]?.values.join(" ")).toBe("2 3 4 5 6 7 8 9 10 J Q K A black joker red joker");
  expect(zones?.map(({ name, cards }) => [name, cards?.[0]?.properties[1]?.value])).toEqual([
    ["deck", 'Rank - ["2", "3", "4", "5", "6", "black joker", "red joker"]'],
    ["deck_2", 'Rank - ["black joker", "red joker"]'],
  ]);
});

test("an imported column keeps its property's name and enum", () => {
  const design = { ...empty, enums: [{ name: "Level", values: ["1", "2"] }] };
  const types: Check["types"] = {
    card: { kind: "card", members: [{ name: "Tier", kind: "property", type: "level" }] },
    level: { kind: "enum", name: "Level" },
  };
  const imported = (value: string) =>
    fromTable({ properties: [{ name: "tier", kind: "number" }], cards: [{ copies: 1, values: [value] }] }, design, {
      types,
    } as Check)[0]?.properties;
  expect(imported("2")).toEqual([{ name: "Tier", value: 'Level("2")' }]);
  expect(imported("3")).toEqual([{ name: "Tier", value: "3" }]);
});

test.each([
  ["len(pile) + piles + p.pile", "len(牌堆) + piles + p.pile"],
  ['f(pile = pile, x = "pile")  # pile', 'f(pile = 牌堆, x = "pile")  # pile'],
  ["max(pile, key = lambda pile: pile.rank)", "max(牌堆, key = lambda pile: pile.rank)"],
  ["[pile for pile in pile if pile]", "[pile for pile in 牌堆 if pile]"],
  ["len(pile", "len(牌堆"],
])("renaming pile in %s gives %s", (value, expected) => {
  const design = { ...empty, constants: [{ name: "X", value }] };
  const renamed = renameUses(design, undefined, { name: "pile" }, "牌堆");
  expect(renamed.constants?.[0]?.value).toBe(expected);
  expect(renamed.functions).toBe(design.functions);
});

test("what is typed becomes a name, unless it cannot", () => {
  expect([" draw pile ", "弃牌", "2nd", "pass", "a.b", ""].map(toName)).toEqual(["draw_pile", "弃牌", ...Array(4)]);
});

test.each([
  ["deal deck 5", ["deck-standard", "zone-hand"]],
  ["move p.hand[0] table", ["zone-hand", "zone-tablePile"]],
  ["p.score 1", ["variable-score"]],
  ["not c.owner or p.pawn", ["variable-owner", "variable-pawn"]],
  ['announce "On the table" decks', []],
])("%s misses %j, until they are added", (code, keys) => {
  const boarded = { ...empty, boards: Object.values(boards) };
  const missed = missedBy(code, boarded);
  expect(missed.map(({ key }) => key)).toEqual(keys);
  const mended = missed.reduce<Design>((design, { add }) => add(design), boarded);
  expect(missedBy(code, mended)).toEqual([]);
});

test("a hand that nobody sees is not missed", () => {
  const blind: Design = { ...empty, zones: [{ name: "hand", owner: "player", seenBy: "nobody" }] };
  expect(missedBy("deal p.hand", blind)).toEqual([]);
});
