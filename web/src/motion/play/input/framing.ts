import type { Joint, JointName, Pose } from "./joints";

/** A game may need any of these in the picture. Each is there if all the joints of one of its lists are. */
const parts = {
  shoulders: [["leftShoulder", "rightShoulder"]],
  hips: [["leftHip", "rightHip"]],
  hand: [["leftWrist"], ["rightWrist"]],
  arms: [["leftElbow", "rightElbow", "leftWrist", "rightWrist"]],
} satisfies Record<string, JointName[][]>;

export type Part = keyof typeof parts;

/** Why input cannot be used. A part stands for the model's being unsure where it is. */
export type Trouble = "stale" | "nobody" | "crowd" | Part;

/** The model guesses at joints beyond the picture's edge, and may be sure of them. Just beyond, it guesses well. */
const margin = 0.05;

export function isSeen({ x, y, confidence }: Joint, minConfidence: number) {
  return confidence >= minConfidence && [x, y].every((share) => share >= -margin && share <= 1 + margin);
}

export function troubleWith({ people, joints }: Pose, needs: readonly Part[], minConfidence: number) {
  if (people > 1) return "crowd";
  if (!joints) return "nobody";
  return needs.find((part) => !parts[part].some((names) => names.every((name) => isSeen(joints[name], minConfidence))));
}
