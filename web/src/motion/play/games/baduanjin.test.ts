import { expect, test } from "vitest";
import type { Side } from "../input/joints";
import { movementOf, type Stance } from "../stances";
import { body, exercise } from "../testing/actor";
import { baduanjin } from "../testing/games";
import type { Stage } from "./postures";

function posture(action: Stage["action"], stage: Stage["stage"], side: Side = "right") {
  return () => body({ stance: movementOf({ action, stage }, side)[1] });
}

/** A game that has just passed so many stages. */
function after(stages: number) {
  const rig = baduanjin().begin();
  while (rig.scene.lesson.current < stages) rig.show(1, () => exercise(rig.scene));
  return rig;
}

test.for(["left", "right"] as const)("acceptance 3: copying the figure passes all eight stages (%s arm)", (side) => {
  const rig = baduanjin();
  const stages = rig.config.baduanjin?.stages ?? [];
  const forms = ["tuotian", "danju"].map((action) => ({ action, completedStages: 4, completed: true }));
  expect(rig.play(() => exercise(rig.scene, side))).toMatchObject({
    status: "completed",
    score: null,
    summary: { forms },
    attempts: stages.map(({ action, stage, holdMs }) => ({
      action,
      stage,
      heldMs: holdMs > 500 ? 2000 : expect.closeTo(533, -1),
      completed: true,
    })),
  });
});

test("acceptance 3: a later posture passes nothing, and a finished stage is not counted again", () => {
  const rig = baduanjin().begin(posture("tuotian", "hold")).show(5000, posture("tuotian", "hold"));
  expect(rig.scene.lesson).toMatchObject({ current: 0, hint: "lower" });
  expect(rig.show(10_000).scene.lesson).toMatchObject({ current: 1, hint: "lift" });
  expect(rig.show(5000, posture("danju", "hold")).scene.lesson.current).toBe(1);
  expect(rig.finish()).toMatchObject({
    status: "aborted",
    summary: { forms: [{ completedStages: 1, completed: false }, { completedStages: 0 }] },
    attempts: [{ stage: "ready", completed: true }],
  });
});

test.for<[string, (rig: ReturnType<typeof baduanjin>) => unknown]>([
  ["dropping the arms", (rig) => rig.show(1)],
  ["a doubt about an elbow", (rig) => rig.show(1, () => body({ unsure: ["leftElbow"] }))],
  ["a late frame", (rig) => (rig.nowMs += 200)],
  ["a pause", (rig) => [rig.coordinator.pause(), rig.coordinator.resume(), rig.begin()]],
])("acceptance 3: %s clears the hold, and no more", ([, interrupt]) => {
  const hold = posture("tuotian", "hold");
  const rig = after(2).show(1800, hold);
  interrupt(rig);
  expect(rig.show(1800, hold).scene.lesson.current).toBe(2);
  expect(rig.show(300, hold).scene.lesson.current).toBe(3);
  const holds = [
    { heldMs: expect.closeTo(1733, -1), completed: false },
    { heldMs: 2000, completed: true },
  ];
  expect(rig.finish()).toMatchObject({ attempts: [{}, {}, ...holds] });
});

test.for<[number, Stance, string]>([
  [2, { left: [100, 100], right: [166, 190] }, "higher"],
  [2, { left: [130, 190], right: [166, 190] }, "straighten"],
  [5, { left: [166, 190], right: [166, 190] }, "otherDown"],
  [6, { left: [166, 190], right: [14, 8] }, "lift"], // the right arm was the one raised
])("acceptance 3: stage %i refuses %j, and says %s", ([stages, stance, hint]) => {
  expect(after(stages).show(3000, () => body({ stance })).scene.lesson).toMatchObject({ current: stages, hint });
});

test("acceptance 3: it is aborted at fifteen minutes", () => {
  const rig = baduanjin();
  rig.show(1_000_000);
  expect(rig.results).toMatchObject([{ status: "aborted", activeDurationMs: 900_000, score: null }]);
});

test("however many holds are broken, those that pass are among the 64 recorded", () => {
  const rig = after(2);
  for (let tries = 0; tries < 100; tries++) rig.show(300, posture("tuotian", "hold")).show(100);
  const result = rig.play(() => exercise(rig.scene));
  const attempts = result?.mode === "baduanjin" ? result.attempts : [];
  expect([attempts.length, attempts.filter(({ completed }) => completed).length]).toEqual([64, 8]);
});
