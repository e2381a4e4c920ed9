import type { Stage } from "./games/postures";
import type { Side } from "./input/joints";

/** The angles of an upper arm and a forearm, in degrees from straight down, outward being positive. */
export type Reach = readonly [upper: number, lower: number];

export type Stance = Record<Side, Reach>;

const down: Reach = [14, 8];
const atChest: Reach = [52, -118];
/** The same place, by way of which the hand rises past the face instead of swinging down and out. */
const leavingChest: Reach = [52, 242];
const overhead: Reach = [166, 190];
const pressing: Reach = [26, 4];

export const standing: Stance = { left: down, right: down };

/** The movement of a stage, which ends in the posture that it asks for. Side is the one that lifts, if only one does. */
export function movementOf({ action, stage }: Pick<Stage, "action" | "stage">, side: Side): [from: Stance, to: Stance] {
  const lifting = (reach: Reach): Stance =>
    action === "danju" ? { left: pressing, right: pressing, [side]: reach } : { left: reach, right: reach };
  switch (stage) {
    case "ready":
      return [standing, standing];
    case "raise":
      return [standing, lifting(atChest)];
    case "hold":
      return [lifting(leavingChest), lifting(overhead)];
    case "recover":
      return [lifting(overhead), standing];
  }
}
