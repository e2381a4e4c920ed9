import { expect, test } from "vitest";
import type { Phase } from "./coordinator";
import { clamp } from "./geometry";
import type { JointName } from "./input/joints";
import { seeded } from "./random";
import { body, exercise } from "./testing/actor";
import { baduanjin, ball, fruit, seeds } from "./testing/games";

/** Someone who stands still to begin, then sways and flails at random, and is now and then lost to view. */
function flail(seed: string) {
  const random = seeded(seed);
  const wave = (size: number, fastestHz: number) => {
    const parts = Array.from({ length: 3 }, () => [random(0.05, fastestHz), random(0, 7)] as const);
    return (ms: number) => parts.reduce((sum, [hz, phase]) => sum + (size / 3) * Math.sin((hz * ms) / 159 + phase), 0);
  };
  const hand = () => {
    const [x, y] = [wave(0.55, 2.5), wave(0.55, 2.5)];
    return (ms: number) => ({ x: 0.5 + x(ms), y: 0.5 + y(ms) });
  };
  const arm = () => {
    const [lift, bend] = [wave(500, 0.15), wave(50, 1)];
    return (ms: number) => [clamp(90 + lift(ms), 10, 170), clamp(90 + lift(ms), 10, 170) + bend(ms)] as const;
  };
  const [lean, left, right, leftArm, rightArm, light] = [wave(0.3, 0.6), hand(), hand(), arm(), arm(), wave(1, 0.4)];
  return (withHands: boolean) => (ms: number) => {
    if (ms < 4000) return body();
    if (light(ms) > 0.85) return undefined;
    const wrists = withHands ? { left: left(ms), right: right(ms) } : {};
    return body({ lean: lean(ms), wrists, stance: { left: leftArm(ms), right: rightArm(ms) } });
  };
}

test.for([ball, fruit, baduanjin])("a track gives the same result at 15, 30 and 60 frames a second: %o", (game) => {
  const outcomes = seeds(8).map((seed) => {
    const track = flail(seed)(game === fruit);
    const [slow, ...faster] = [15, 30, 60].map((rate) => game(seed, rate).show(70_000, track).finish());
    expect(faster).toEqual([slow, slow]);
    return JSON.stringify(slow?.summary);
  });
  expect(new Set(outcomes).size).toBeGreaterThan(3); // or the tracks would prove little
});

test("at rates whose frames fall between the beats, nearly the same fruit are cut", () => {
  let [cuts, differences] = [0, 0];
  for (const seed of seeds(4)) {
    const cutAt = (rate: number) =>
      fruit(seed, rate)
        .show(70_000, flail(seed)(true))
        .scene.fruit.map(({ cut }) => !!cut);
    const usual = cutAt(30);
    for (const rate of [24, 29.97, 50]) {
      cuts += usual.filter(Boolean).length;
      differences += cutAt(rate).filter((cut, n) => cut !== usual[n]).length;
    }
  }
  expect(differences / cuts).toBeLessThan(0.05);
});

test.for([ball, fruit])("a track gives the same result on a stage of any size: %o", (game) => {
  for (const seed of seeds(2)) {
    const on = (width: number, height: number) =>
      game(seed, 15, { width, height }).show(70_000, flail(seed)(true)).finish();
    expect(on(366, 700)).toEqual(on(1920, 1080));
  }
});

test("play begins after calibration and the countdown", () => {
  const rig = ball();
  const phases = [1000, 1, 2900, 1].map((ms) => rig.show(ms).coordinator.phase);
  expect(phases).toEqual(["framing", "countdown", "countdown", "playing"]);
  expect(rig.coordinator.activeMs).toBe(0);
});

test("each kind of bad input has its own name", () => {
  const unsure = (...unsure: JointName[]) => body({ unsure });
  const beyond = body({ wrists: { left: { x: 0.5, y: -0.2 } } });
  const troubleOf = (
    rig: ReturnType<typeof ball | typeof fruit | typeof baduanjin>,
    joints?: ReturnType<typeof body>,
  ) => rig.show(600, () => joints).coordinator.trouble;
  expect(troubleOf(ball())).toBe("nobody");
  expect(troubleOf(Object.assign(ball(), { people: 2 }), body())).toBe("crowd");
  expect(troubleOf(ball(), unsure("leftShoulder"))).toBe("shoulders");
  expect(troubleOf(ball(), unsure("rightHip"))).toBe("hips");
  expect(troubleOf(ball(), unsure("leftWrist", "rightWrist"))).toBeUndefined();
  expect(troubleOf(fruit(), unsure("leftWrist", "rightWrist"))).toBe("hand");
  expect(troubleOf(fruit(), unsure("leftWrist", "leftHip"))).toBeUndefined();
  expect(troubleOf(baduanjin(), beyond)).toBe("arms");

  const { coordinator, nowMs } = ball().begin();
  for (const waitedMs of [300, 800]) coordinator.watch(nowMs + waitedMs);
  expect([coordinator.trouble, coordinator.running]).toEqual(["stale", false]);
});

test("acceptance 2: a pause or bad input freezes the clock and the world, and no lost time is credited", () => {
  const rig = ball().begin().show(1000);
  const state = () => [rig.coordinator.activeMs, rig.scene.ball.place];
  const before = state();
  rig.coordinator.pause();
  rig.show(5000, () => body({ lean: 0.3 })).coordinator.resume();
  expect(state()).toEqual(before);
  rig.begin().show(200, () => undefined);
  expect(rig.coordinator).toMatchObject({ phase: "playing", running: false, trouble: undefined });
  rig.show(3000, () => undefined);
  expect(rig.coordinator).toMatchObject({ phase: "framing", trouble: "nobody" });
  rig.begin();
  expect(state()).toEqual(before);
  expect(rig.show(1000).coordinator.activeMs).toBe(2000);
});

test("a pose is used at 250 ms old, and not at 251", () => {
  const playedWith = (delayMs: number) =>
    Object.assign(fruit("", 20).begin(), { delayMs }).show(1000).coordinator.activeMs;
  expect(playedWith(250)).toBeGreaterThan(900);
  expect(playedWith(251)).toBe(0);
});

test("a game is settled once", () => {
  const rig = baduanjin();
  rig.play(() => exercise(rig.scene));
  rig.coordinator.resume();
  rig.coordinator.finish();
  expect([rig.results.length, rig.coordinator.phase]).toEqual([1, "over"]);
});

/** What a player sees in turn, for 40 s of a game whose model takes so long for each frame. */
function seenWith(frameMs: () => number) {
  const rig = fruit().begin();
  const seen: (Phase | "warning")[] = [];
  const look = (nowMs: number) => {
    rig.coordinator.watch(nowMs);
    const { phase, trouble } = rig.coordinator;
    const sight = trouble && phase !== "tooSlow" ? "warning" : phase;
    if (sight !== seen.at(-1)) seen.push(sight);
  };
  for (let nowMs = rig.nowMs; nowMs < 40_000;) {
    const capturedAtMs = nowMs;
    nowMs += frameMs();
    for (let drawMs = capturedAtMs; drawMs < nowMs; drawMs += 16) look(drawMs);
    rig.coordinator.observe({ capturedAtMs, people: 1, joints: body() }, nowMs);
  }
  return { seen, rig };
}

test("a device that keeps up, or only stumbles now and then, plays with no interruption to be seen", () => {
  let frames = 0;
  expect(seenWith(() => 190).seen).toEqual(["playing"]);
  expect(seenWith(() => (++frames % 60 ? 70 : 400)).seen).toEqual(["playing"]);
});

test("a device that keeps stalling is told so at the third time", () => {
  let frames = 0;
  expect(seenWith(() => (++frames % 80 ? 70 : 900)).seen.join()).toBe(
    "playing,warning,playing,warning,playing,tooSlow",
  );
});

test("a device that is too slow is told so, and stays paused until the player tries again", () => {
  for (const seed of seeds(40)) {
    const random = seeded(seed);
    const [usualMs, spikeMs, share] = [random(50, 260), random(210, 1500), random(0.25, 1)];
    const { seen, rig } = seenWith(() => (random() < share ? spikeMs : usualMs));
    expect(seen.at(-1)).toBe("tooSlow");
    expect(seen.filter((sight) => sight === "warning").length, `${seed}: ${seen}`).toBeLessThanOrEqual(2);

    rig.nowMs = 50_000;
    expect(rig.show(5000).coordinator.phase).toBe("tooSlow");
    rig.coordinator.resume();
    expect(rig.begin().coordinator.phase).toBe("playing");
  }
});
