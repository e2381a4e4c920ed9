import { expect, test } from "vitest";
import { bind } from "./builtins";
import { declarationAt, placeInGraph } from "./places";
import { namesAt, typeOf } from "./scope";
import { clone, find, idOf, insert, move, nodes, remove, stamp, walk } from "./tree";
import type { Builtin, Check, Design, Graph, Statement } from "./types";

const node = (id: string, more: Partial<Statement> = {}): Statement => ({ kind: "do", at: { node: id }, ...more });

const design = stamp({
  language: 1,
  name: "Test",
  players: { min: 2, max: 2 },
  zones: [{ name: "deck", owner: "table", seenBy: "nobody", cards: [{ properties: [] }] }],
  functions: [
    { name: "main", body: [node("a"), node("b", { kind: "if", body: [node("c")], else: [node("d")] }), node("e")] },
    { name: "other", body: [node("n7")] },
  ],
});

/** A design's statements in short, as in "a b(c|d) e". */
function shape({ functions }: Design) {
  const of = (body: Statement[] = []): string =>
    body.map((s) => idOf(s) + (s.kind === "if" ? `(${of(s.body)}|${of(s.else)})` : "")).join(" ");
  return functions.map(({ body }) => of(body)).join(" / ");
}

test("a move counts its slot as it was before", () => {
  expect(shape(move(design, ["a"], { flow: "main", branch: "body", index: 2 }))).toBe("b(c|d) a e / n7");
  expect(shape(move(design, ["e", "a"], { flow: "main", parent: "b", branch: "else", index: 0 }))).toBe(
    "b(c|a e d) / n7",
  );
});

test("a move takes along what is inside, and renames its flow", () => {
  const moved = move(design, ["c", "b"], { flow: "other", branch: "body", index: 1 });
  expect(shape(moved)).toBe("a e / n7 b(c|d)");
  expect(find(moved, "d")?.statement.at).toEqual({ flow: "other", node: "d" });
});

test("no move loses a node, wherever it is aimed", () => {
  const slots = Array.from(nodes(design), ({ slot }) => slot);
  for (const { statement } of nodes(design)) {
    for (const slot of [...slots, { flow: "gone", branch: "body", index: 0 } as const]) {
      const ids = Array.from(nodes(move(design, [idOf(statement)], slot)), (found) => idOf(found.statement));
      expect(ids.toSorted()).toEqual(["a", "b", "c", "d", "e", "n7"]);
    }
  }
});

test("an edit keeps the identity of what it leaves alone", () => {
  const edited = remove(design, ["d"]);
  expect(shape(edited)).toBe("a b(c|) e / n7");
  expect(edited.functions[1]).toBe(design.functions[1]);
  expect(find(edited, "c")?.statement).toBe(find(design, "c")?.statement);
  expect(stamp(edited)).toBe(edited);
});

test("copies get ids that the design lacks", () => {
  const copies = clone(design, design.functions[0]?.body.slice(1, 2) ?? []);
  expect(Array.from(walk(copies), idOf)).toEqual(["n8", "n9", "n10"]);
  expect(shape(insert(design, { flow: "other", branch: "body", index: 0 }, copies))).toBe("a b(c|d) e / n8(n9|n10) n7");
});

test("stamping gives paths to declarations, and an id of its own to every node", () => {
  const at = design.zones?.[0]?.cards?.[0]?.at;
  expect(at).toEqual({ flow: "zones.0.cards.0" });
  expect(declarationAt(at ?? {})).toEqual({ section: "zones", index: 0 });
  const body = [node("x"), node("x"), { kind: "break" } as const];
  expect(shape(stamp({ ...design, functions: [{ name: "main", body }] }))).toBe("x n3 n4");
});

test("a place in a text belongs to the node that it lies in", () => {
  const origin = (node: string, line: number, column: number) => ({ at: { node }, from: { line, column } });
  const graph: Graph = { problems: [], origins: [origin("a", 3, 5), origin("b", 3, 12), origin("c", 6, 5)] };
  const nodeAt = (line: number, column: number) => placeInGraph(graph, { line, column }).node;
  expect([nodeAt(3, 1), nodeAt(3, 8), nodeAt(3, 20), nodeAt(4, 9), nodeAt(1, 1)]).toEqual([
    "a",
    "a",
    "b",
    "b",
    undefined,
  ]);
});

const check: Check = {
  problems: [],
  cards: [],
  texts: [],
  complete: true,
  globals: [{ name: "p", kind: "variable", type: "number" }],
  locals: [{ name: "p", kind: "local", type: "player" }],
  scopes: [
    { at: { line: 2, column: 5 }, before: [], after: [] },
    { at: { line: 3, column: 5 }, before: [], after: [0] },
  ],
  types: {
    number: { kind: "number" },
    card: { kind: "card" },
    hand: { kind: "zone", item: "card" },
    player: { kind: "player", members: [{ name: "hand", kind: "zone", type: "hand" }] },
  },
};

test("a local name hides a global one from the line after its own", () => {
  expect(namesAt(check, { line: 3 }).map(({ kind }) => kind)).toEqual(["variable"]);
  expect(namesAt(check, { line: 4 }).map(({ kind }) => kind)).toEqual(["local"]);
});

test("a node has its own scope or, if it is new, that of its function", () => {
  const scopes = [
    { at: { flow: "turn" }, before: [], after: [0] },
    { at: { flow: "turn", node: "n1" }, before: [], after: [] },
  ];
  const kindAt = (node: string) => namesAt({ ...check, scopes }, { flow: "turn", node })[0]?.kind;
  expect(["n1", "n2"].map(kindAt)).toEqual(["variable", "local"]);
});

test("a type is followed through members, items and slices", () => {
  const kindOf = (expression: string) => typeOf(check, { line: 4 }, expression)?.kind;
  expect(["p.hand", "p.hand[0]", "p.hand[:2]", "p.foot", "p + 1"].map(kindOf)).toEqual([
    "zone",
    "card",
    "zone",
    undefined,
    undefined,
  ]);
});

test("arguments are bound by position, then by name, and the rest collected", () => {
  const words = { en: "", zh: "" };
  const parameter = (name: string, more = {}) => ({ name, label: words, expects: "any" as const, ...more });
  const ask: Builtin = {
    ...{ name: "ask", kind: "function", category: "asking", title: words, sentence: words, help: words, example: "" },
    parameters: [
      parameter("player"),
      parameter("actions", { rest: true }),
      parameter("seconds", { byName: true }),
      parameter("fields", { rest: true, byName: true }),
    ],
  };
  const bound = bind(ask, [{}, {}, {}, { name: "amount" }, { name: "seconds" }, { name: "seconds" }]);
  expect(bound.map(({ positions }) => positions)).toEqual([[0], [1, 2], [4], [3]]);
});
