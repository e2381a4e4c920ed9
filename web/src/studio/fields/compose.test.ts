import { expect, test } from "vitest";
import {
  readCondition,
  readFilter,
  readRequirement,
  refit,
  writeCondition,
  writeFilter,
  writeRequirement,
} from "./compose";
import { rename } from "./rename";
import type { Sort } from "./scope";
import { parse, quote, unquote } from "./syntax";

test.each([
  "a == 1",
  "not a and b",
  "a and not b or c",
  "a and (b or not c) and d not in e",
  "not (a or b)",
  "(a or b) == c",
  "(a if b else c) or d",
])("the condition %s is written as it was read", (code) => {
  expect(writeCondition(readCondition(code))).toBe(code);
});

const suit: Sort = { kind: "enum", name: "Suit", values: ["clubs", "hearts"] };

test.each<[string, Sort | undefined, string]>([
  ["x > 0", suit, 'x == "clubs"'],
  ['x > "9"', suit, 'x == "clubs"'],
  ['x != "hearts"', suit, 'x != "hearts"'],
  ["x != trump", suit, "x != trump"],
  ['x > "9"', { kind: "number" }, "x > 0"],
  ["x > 3", { kind: "number" }, "x > 3"],
  ["x > 0", { kind: "zone", item: { kind: "card" } }, "x"],
  ["x > 0", undefined, "x > 0"],
])("the test %s is refitted to %j as %s", (code, sort, refitted) => {
  const { join, tests } = readCondition(code);
  expect(writeCondition({ join, tests: tests.map((each) => refit(each, sort)) })).toBe(refitted);
});

test("a not holds only what follows it up to the next and", () => {
  expect(readCondition("not a and b").tests.map(({ left, operator }) => [left, operator])).toEqual([
    ["a", "fails"],
    ["b", "holds"],
  ]);
});

test("parts get the brackets that keep their meaning", () => {
  const tests = [
    { left: "a or b", operator: "holds", right: "" },
    { left: "c", operator: "==", right: "d if e else f" },
    { left: "", operator: "==", right: "" },
  ] as const;
  expect(writeCondition({ join: "and", tests: [...tests] })).toBe("(a or b) and c == (d if e else f)");
  expect(writeFilter({ ...readFilter("a if b else c", "x"), test: "x.y" })).toBe("[x for x in (a if b else c) if x.y]");
});

test("a requirement has a lambda of just the parameters that it reads", () => {
  const parameters = ["cards", "amount"];
  expect(writeRequirement("amount > p.cards", parameters)).toBe("lambda amount: amount > p.cards");
  expect(writeRequirement("is_legal", parameters)).toBe("is_legal");
  expect(readRequirement("lambda amount: amount > 1", parameters)).toBe("amount > 1");
  expect(readRequirement("lambda other: other", parameters)).toBe("lambda other: other");
});

test("renaming spares members, the names of arguments and texts", () => {
  expect(rename('f(p, p = q.p, text = "p") + [p]', "p", "玩家")).toBe('f(玩家, p = q.p, text = "p") + [玩家]');
});

test("any words can be a text", () => {
  for (const words of ["", 'He said "no" \\ twice', "请出牌\n🂡", "{who} # 1"])
    expect(unquote(quote(words))).toBe(words);
  expect(unquote('"a" if b else "c"')).toBeUndefined();
});

test.each(["", "a ==", "a) + (b", "f(a", '"open'])("%j is not an expression", (code) => {
  expect(parse(code)?.kind ?? "code").toBe("code");
});
