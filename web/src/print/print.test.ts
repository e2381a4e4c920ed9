import { expect, test } from "vitest";
import { readStation, writeStation } from "./station";
import { chipsOf } from "./supplies";

const path = { name: "path", cells: [{ label: "Gate" }, { label: "花园" }] };
const field = { name: "field", cells: [{ label: "a1" }] };

test("a station's code keeps the text that is on printed boards", () => {
  expect(writeStation("fair", path, 1)).toBe("BAIZE:58PRG:2");
});

test("a code is read only as a station of the boards that it was printed for", () => {
  const read = (text: string) => readStation(text, "fair", [field, path]);
  expect(read(writeStation("fair", path, 1))).toEqual({ board: "path", index: 1 });
  expect(read(writeStation("market", path, 1))).toBe("other board");
  expect(read(writeStation("fair", path, 2))).toBe("other board");
  for (const text of ["", "https://example.com", "BAIZE:1:0", "BAIZE:1:1 "]) expect(read(text)).toBeUndefined();
});

test("each share of the chips makes up a starting stack, with small change", () => {
  expect(chipsOf({ stack: 0, players: [] })).toEqual([]);
  for (let stack = 10; stack < 3000; stack++) {
    const chips = chipsOf({ stack, players: [] });
    expect(chips.reduce((sum, { worth, count }) => sum + worth * count, 0)).toBe(stack);
    expect(chips[0]).toSatisfy(({ worth, count }) => worth === 1 && count >= 5);
  }
  expect(chipsOf({ stack: 2 ** 62, players: [] }).length).toBeLessThanOrEqual(4);
});
