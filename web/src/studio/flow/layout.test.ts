import type { Rect } from "@xyflow/react";
import { expect, test } from "vitest";
import { idOf, stamp, walk } from "../design/tree";
import type { Design, Statement } from "../design/types";
import { anchorOf, finish, layOut, type Style, start } from "./layout";
import { elseIf, keyOf, slotsOf, stops } from "./tree";

/** Whole numbers below a bound, the same for each seed. */
function seeded(seed: number) {
  let state = seed;
  return (bound: number) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return (state >>> 8) % bound;
  };
}

function block(random: (bound: number) => number, depth: number): Statement[] {
  return Array.from({ length: random(4) }, (): Statement => {
    const inner = () => block(random, depth - 1);
    const kind = depth > 0 ? random(8) : 3 + random(5);
    if (kind === 0) return { kind: "loop", value: "x", body: inner() };
    if (kind === 1) return { kind: "if", value: "x", body: inner(), else: inner() };
    if (kind === 2)
      return { kind: "if", value: "x", body: inner(), else: [{ kind: "if", body: inner(), else: inner() }] };
    return { kind: kind === 3 ? "return" : "do" };
  });
}

function laidOut(statements: Statement[], style: Partial<Style> = {}) {
  const rules: Design = {
    language: 1,
    name: "",
    players: { min: 2, max: 2 },
    functions: [{ name: "f", body: statements }],
  };
  const design = stamp(rules);
  const body = design.functions[0]?.body ?? [];
  const sizeOf = () => ({ width: 200, height: 40 });
  const defaults = { sizeOf, stops: (statement: Statement) => stops(statement, design), roomy: true, editable: true };
  return { body, ...layOut("f", body, { ...defaults, ...style }) };
}

const overlap = (a: Rect, b: Rect) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

const samples = Array.from({ length: 150 }, (_, seed) => {
  const random = seeded(seed);
  const sizeOf = () => ({ width: 90 + random(310), height: 38 + random(90) });
  return laidOut(block(random, 3), { sizeOf, roomy: seed % 3 > 0, editable: seed % 5 > 0 });
});

test("every statement has a box, in reading order, that no other box and no wire crosses", () => {
  for (const [seed, { body, boxes, wires }] of samples.entries()) {
    expect([...boxes.keys()].filter((id) => id !== finish)).toEqual([start, ...Array.from(walk(body), idOf)]);
    const lines = wires.flatMap(({ points }) =>
      points.slice(1).map((to, index): Rect => {
        const { x, y } = points[index] ?? to;
        return { x: Math.min(x, to.x), y: Math.min(y, to.y), width: Math.abs(x - to.x), height: Math.abs(y - to.y) };
      }),
    );
    const all = [...boxes.values()];
    const crossed = all.filter((box) => [...all, ...lines].some((other) => other !== box && overlap(box, other)));
    expect(crossed, `seed ${seed}`).toEqual([]);
  }
});

test("a loop's frame holds what the loop does, and nothing else", () => {
  for (const { body, boxes, frames } of samples) {
    for (const loop of [...walk(body)].filter(({ kind }) => kind === "loop")) {
      const frame = frames.get(idOf(loop));
      const inside = [...boxes].filter(([, box]) => frame && overlap(frame, box)).map(([id]) => id);
      expect(inside).toEqual(Array.from(walk([loop]), idOf));
    }
  }
});

test("every slot that play can pass has a button of its own", () => {
  for (const { body, wires } of samples.filter((_, seed) => seed % 5 > 0)) {
    const buttons = wires.filter(({ slot }) => slot);
    const drawn = new Set(buttons.flatMap(({ slot }) => (slot ? keyOf(slot) : [])));
    const missing = slotsOf(body, { flow: "f", branch: "body" }).filter((slot) => !drawn.has(keyOf(slot)));
    for (const { parent, branch, index } of missing) {
      const holder = [...walk(body)].find((statement) => idOf(statement) === parent);
      const before = (holder ? holder[branch] : body)?.slice(0, index) ?? [];
      const endsChain = holder && branch === "else" && index === 1 && elseIf(holder);
      expect(endsChain || [...walk(before)].some(({ kind }) => kind === "return")).toBeTruthy();
    }
    const squares = buttons.map((wire) => ({ ...anchorOf(wire), width: 24, height: 24 }));
    expect(squares.filter((a) => squares.some((b) => a !== b && overlap(a, b)))).toEqual([]);
  }
});

test("a chain of else-ifs is no wider for being long", () => {
  const chain = (length: number): Statement[] =>
    length === 0 ? [{ kind: "do" }] : [{ kind: "if", body: [{ kind: "do" }], else: chain(length - 1) }];
  expect(laidOut(chain(30)).size.width).toBe(laidOut(chain(2)).size.width);
});

test("a function that always returns has no last node to reach", () => {
  const either = (otherwise: Statement[]): Statement[] => [{ kind: "if", body: [{ kind: "return" }], else: otherwise }];
  expect(laidOut(either([{ kind: "return" }])).boxes.has(finish)).toBe(false);
  expect(laidOut(either([])).boxes.has(finish)).toBe(true);
});
