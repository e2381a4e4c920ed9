import { expect, test } from "vitest";
import { type Body, closestApproach, collide, consume, type Sweep } from "./collision";
import { rulesOf } from "./config";
import { between, distance } from "./geometry";
import { seeded } from "./random";
import { ballScore, fruitScore } from "./score";
import { configOf } from "./testing/games";
import { Viewport } from "./viewport";

function sweep(x0: number, y0: number, x1: number, y1: number, radius: number): Sweep {
  return { previous: { x: x0, y: y0 }, position: { x: x1, y: y1 }, radius };
}

function fruit(...path: [number, number, number, number]): Body {
  return { ...sweep(...path, 35), id: 0, velocity: { x: 0, y: 0 }, spawnAtMs: 0, state: "active" };
}

const swing = sweep(200, 300, 400, 300, 8);

test("acceptance 1: a swing through a falling fruit cuts it, a second cut makes 20, and distant fruit stays", () => {
  const [first, second, distant] = [fruit(300, 280, 300, 320), fruit(300, 280, 300, 320), fruit(600, 80, 600, 120)];
  let cuts = 0;
  const scoreAfter = (body: Body) => {
    if (consume(body, [swing])) cuts++;
    return fruitScore(rulesOf(configOf("fruit"), "fruit"), cuts);
  };
  expect(closestApproach(swing, first)).toBe(0);
  expect([first, first, second, distant].map(scoreAfter)).toEqual([10, 10, 20, 20]);
  expect([first, second, distant].map(({ state }) => state)).toEqual(["consumed", "consumed", "active"]);
});

test("acceptance 2: motion is relative, so paths that cross at different times do not meet", () => {
  expect(collide(swing, fruit(390, 300, 390, 700))).toBe(false);
  expect(collide(swing, fruit(250, 300, 450, 300))).toBe(false); // chased, and never caught
  expect(collide(swing, fruit(400, 300, 200, 300))).toBe(true);
});

test("acceptance 2: a graze counts, and a hair more does not", () => {
  expect(collide(swing, fruit(300, 343, 300, 343))).toBe(true);
  expect(collide(swing, fruit(300, 343.001, 300, 343.001))).toBe(false);
});

test("acceptance 2: sweeps of no length", () => {
  const still = sweep(300, 300, 300, 300, 8);
  expect(closestApproach(still, fruit(330, 340, 330, 340))).toBe(50);
  expect(closestApproach(still, fruit(300, 300, 300, 300))).toBe(0);
  expect(collide(still, fruit(300, 100, 300, 500))).toBe(true);
});

test("the closest approach is the one that a search finds", () => {
  const random = seeded("approach");
  const any = () => sweep(random(0, 640), random(0, 480), random(0, 640), random(0, 480), 0);
  for (let round = 0; round < 200; round++) {
    const [a, b] = [any(), any()];
    const apart = (when: number) =>
      distance(between(a.previous, a.position, when), between(b.previous, b.position, when));
    const least = Math.min(...Array.from({ length: 2001 }, (_, n) => apart(n / 2000)));
    expect(closestApproach(a, b)).toBeLessThanOrEqual(least + 1e-9);
    expect(closestApproach(a, b)).toBeGreaterThan(least - 0.5);
  }
});

test("acceptance 2: the picture is letterboxed, and mirrored once", () => {
  const wide = new Viewport({ width: 640, height: 480 }, { width: 1000, height: 600 });
  expect(wide.place({ x: 0, y: 0 })).toEqual({ x: 900, y: 0 });
  expect(wide.place({ x: 0.75, y: 1 })).toEqual({ x: 300, y: 600 });
  const tall = new Viewport({ width: 640, height: 480 }, { width: 320, height: 600 });
  expect(tall.place({ x: 1, y: 0 })).toEqual({ x: 0, y: 180 });
  expect([wide.unit, tall.unit]).toEqual([600, 240]);
});

test("acceptance 2: the ball's score has its limits", () => {
  const rules = rulesOf(configOf("ball"), "ball");
  expect(ballScore(rules, 0, false)).toBe(0);
  expect(ballScore(rules, 3, true)).toBe(80);
  expect(ballScore(rules, 5, true)).toBe(100);
  expect(ballScore(rules, 6, true)).toBe(100);
});
