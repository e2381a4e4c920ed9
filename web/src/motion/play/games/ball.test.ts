import { expect, test } from "vitest";
import { clamp } from "../geometry";
import { body, steer } from "../testing/actor";
import { ball, seeds } from "../testing/games";

test("every course can be won outright, and a target that is passed by costs its points", () => {
  for (const seed of seeds(12)) {
    const [perfect, careless] = [ball(seed), ball(seed)];
    const result = perfect.play(() => steer(perfect.scene));
    expect(result).toMatchObject({ status: "completed", score: 100, summary: { targetsHit: 5, reachedEnd: true } });
    expect(result?.activeDurationMs).toBeGreaterThanOrEqual(48_000);
    expect(careless.play(() => steer(careless.scene, 2))?.score).toBe(90);
  }
});

test("no course can be finished by standing still, though running out the clock completes the game", () => {
  for (const seed of seeds(12)) {
    expect(ball(seed).play()).toMatchObject({
      status: "completed",
      activeDurationMs: 60_000,
      summary: { reachedEnd: false },
    });
  }
});

test("leaving early aborts it", () => {
  expect(ball().begin().show(1000).finish()).toMatchObject({ status: "aborted", activeDurationMs: 1000, score: 0 });
});

test("acceptance 2: the ball goes the way that the player leans, as in a mirror", () => {
  const after = (lean: number) =>
    ball()
      .begin()
      .show(1000, () => body({ lean })).scene;
  expect(after(0.2).ball.place.x).toBeGreaterThan(0.2);
  expect(after(-0.2).ball.place.x).toBeLessThan(-0.2);
  expect(after(0.02).leanX).toBe(0);
  expect(after(0.9).leanX).toBe(1);
});

test("acceptance 2: lean is measured from how the player stood, and again after a pause", () => {
  const rig = ball();
  const stand = (lean: number) => rig.begin(() => body({ lean })).show(500, () => body({ lean })).scene.leanX;
  expect(stand(0.15)).toBe(0);
  rig.coordinator.pause();
  rig.coordinator.resume();
  expect(stand(-0.1)).toBe(0);
  expect(rig.show(500).scene.leanX).toBeGreaterThan(0.2);
});

test("a player who sways is not calibrated", () => {
  const rig = ball().show(10_000, (nowMs) => body({ lean: 0.2 * Math.sin(nowMs / 300) }));
  expect(rig.coordinator.phase).toBe("framing");
});

test("an obstacle counts once for each contact, and costs nothing", () => {
  const rig = ball();
  const result = rig.play(() => {
    const { obstacles, ball } = rig.scene;
    const next = obstacles.find(({ place }) => place.y > ball.place.y - 0.2 && place.y < ball.place.y + 0.9);
    return next ? body({ lean: clamp(next.place.x - ball.place.x, -0.35, 0.35) }) : steer(rig.scene);
  });
  expect(result).toMatchObject({ summary: { collisions: 8, reachedEnd: true } });
  expect(result?.score).toBe(50 + 10 * rig.scene.targets.filter(({ state }) => state === "consumed").length);
});
