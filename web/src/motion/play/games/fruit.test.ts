import { expect, test } from "vitest";
import type { Point } from "../geometry";
import { body, corners, picture, slice } from "../testing/actor";
import { fruit, seeds } from "../testing/games";
import { Viewport } from "../viewport";

const away = () => body({ wrists: corners });

/** A game in which the first fruit is about to reach its top, with that place and one to each side of it. */
function atTheTop() {
  const rig = fruit().begin(away).show(1600, away);
  const top = rig.scene.fruit[0]?.at(1690) as Point;
  const hand = (offset: number) => () => body({ wrists: { ...corners, right: { x: top.x + offset, y: top.y } } });
  // It comes to the fruit's side unseen, so as to cut nothing on the way.
  rig.show(1, () => undefined).show(1, hand(-0.12));
  return { rig, top, hand };
}

test("a swing cuts a fruit that neither of its ends touches", () => {
  const { rig, hand } = atTheTop();
  expect(rig.scene.score).toBe(0);
  expect(rig.show(1, hand(0.12)).scene.fruit[0]?.state).toBe("consumed");
});

test("acceptance 2: the wrist and the fruit are mirrored alike", () => {
  const topOf = (seed?: string) => fruit(seed).scene.fruit[0]?.at(1690) as Point;
  const seed = seeds(100).find((seed) => topOf(seed).x < 0.25);
  const top = topOf(seed);
  const waitAt = (x: number) => () => body({ wrists: { ...corners, right: { x, y: top.y } } });
  const stateAfter = (x: number) => fruit(seed).begin(waitAt(x)).show(2000, waitAt(x)).scene.fruit[0]?.state;
  expect([stateAfter(top.x), stateAfter(1 - top.x)]).toEqual(["consumed", "active"]);
});

test("acceptance 2: two hands on one fruit cut it once", () => {
  const rig = fruit().begin(away);
  const onIt = () => rig.scene.fruit[0]?.at(rig.coordinator.activeMs) as Point;
  rig.show(300, away).show(400, () => body({ wrists: { left: onIt(), right: onIt() } }));
  expect(rig.finish()).toMatchObject({ score: 10, summary: { cutCount: 1, maxCombo: 1 } });
});

test("acceptance 2: a trail that is played again cuts nothing", () => {
  const { rig, hand } = atTheTop();
  const { activeMs } = rig.coordinator;
  for (const agoMs of [1000 / 15, 100, 5000]) {
    rig.coordinator.observe({ capturedAtMs: rig.nowMs - agoMs - 1e-6, people: 1, joints: hand(0.12)() }, rig.nowMs);
  }
  expect([rig.scene.score, rig.coordinator.activeMs]).toEqual([0, activeMs]);
});

test.for<[string, (rig: ReturnType<typeof fruit>, after: () => ReturnType<typeof body>) => unknown]>([
  ["a pause", (rig, after) => [rig.coordinator.pause(), rig.coordinator.resume(), rig.begin(after)]],
  ["a gap of over 200 ms", (rig) => (rig.nowMs += 140)],
  ["a frame with nobody in it", (rig) => rig.show(1, () => undefined)],
  ["a doubt about the wrist", (rig) => rig.show(1, () => body({ wrists: corners, unsure: ["rightWrist"] }))],
  ["a change of the stage's size", (rig) => rig.coordinator.resize(new Viewport(picture, { width: 900, height: 500 }))],
])("acceptance 2: no swing spans %s", ([, interrupt]) => {
  const { rig, hand } = atTheTop();
  interrupt(rig, hand(0.12));
  rig.show(100, hand(0.12));
  expect(rig.coordinator.running).toBe(true);
  expect(rig.scene.fruit[0]?.state).toBe("active");
});

test("one swing cuts several fruit, and counts each", () => {
  const most = seeds(20).map((seed) => {
    const rig = fruit(seed).begin(away).show(2200, away);
    const [first, second] = rig.scene.fruit.map((one) => one.at(2250));
    rig.show(1, () => undefined);
    for (const right of [first, second]) rig.show(1, () => body({ wrists: { ...corners, right } }));
    return rig.scene.score ?? 0;
  });
  expect(Math.min(...most)).toBeGreaterThanOrEqual(20);
});

test("acceptance 2: the score runs from nothing to one cut for each throw", () => {
  for (const seed of seeds(3)) {
    const idle = fruit(seed).play(away);
    expect(idle).toMatchObject({ status: "completed", activeDurationMs: 60_000, score: 0 });
    expect(idle).toMatchObject({ summary: { cutCount: 0, missCount: 72, maxCombo: 0 } });
    const rig = fruit(seed);
    const perfect = rig.play(() => slice(rig.scene, rig.coordinator.activeMs, Infinity));
    expect(perfect).toMatchObject({ score: 750, summary: { cutCount: 75, missCount: 0, maxCombo: 75 } });
  }
});

test("time with one hand out of sight is played, but not tracked", () => {
  const rig = fruit().begin(away).show(2000, away);
  rig.show(1000, () => body({ wrists: corners, unsure: ["leftWrist"] }));
  expect(rig.finish()).toMatchObject({ status: "aborted", activeDurationMs: 3000, trackingDurationMs: 2000 });
});

test("a player who only stands there cuts next to nothing", () => {
  for (const seed of seeds(5)) expect(fruit(seed).play()?.score).toBeLessThan(75);
});
