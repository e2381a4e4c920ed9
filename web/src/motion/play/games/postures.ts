import type { Rules } from "../config";
import type { Side } from "../input/joints";
import type { Arm } from "../input/signals";

export type Stage = Rules<"baduanjin">["stages"][number];

/** The one thing to change, to come into a posture. */
export type Hint = "lower" | "lift" | "higher" | "straighten" | "otherDown";

/** Judges the arms against a stage. In the form for one arm, side is the one that lifts. No hint means a match. */
export function hintFor(rules: Rules<"baduanjin">, { action, stage }: Stage, arms: Record<Side, Arm>, side: Side) {
  const both = [arms.left, arms.right];
  const isDown = ({ height }: Arm) => height <= rules.loweredBelow;
  if (stage === "ready" || stage === "recover") return both.every(isDown) ? undefined : "lower";

  const lifting = action === "danju" ? [arms[side]] : both;
  const resting = both.filter((arm) => !lifting.includes(arm));
  if (lifting.some(({ height }) => height < rules.raisedAbove)) return "lift";
  if (!resting.every(isDown)) return "otherDown";
  if (stage === "raise") return undefined;
  if (lifting.some(({ height }) => height < rules.overheadAbove)) return "higher";
  return lifting.some(({ elbowDeg }) => elbowDeg < rules.straightElbowDeg) ? "straighten" : undefined;
}
