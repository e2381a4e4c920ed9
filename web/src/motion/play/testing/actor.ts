// A made-up player, for tests: joints from a few numbers, and scripts that play each game.

import type { BaduanjinScene } from "../games/baduanjin";
import type { BallScene } from "../games/ball";
import type { FruitScene } from "../games/fruit";
import { clamp, type Point } from "../geometry";
import { eachJoint, type JointName, type Joints, type Side, sides } from "../input/joints";
import { movementOf, type Stance, standing } from "../stances";

export const picture = { width: 640, height: 480 };

/** The lean is toward the player's own right. A wrist that is given goes to that place in the picture. */
export type Posture = { lean?: number; stance?: Stance; wrists?: Partial<Record<Side, Point>>; unsure?: JointName[] };

/** The joints of someone who faces the camera, and so has their left hand on the picture's right. */
export function body({ lean = 0, stance = standing, wrists = {}, unsure = [] }: Posture = {}): Joints {
  const neck = { x: 320 - 140 * lean, y: 350 - 140 * Math.sqrt(1 - lean ** 2) };
  const pixels: Partial<Record<JointName, Point>> = { nose: { x: neck.x, y: neck.y - 50 } };
  for (const side of sides) {
    const out = side === "left" ? 1 : -1;
    const reach = ({ x, y }: Point, degrees: number) => ({
      x: x + out * 72 * Math.sin((degrees * Math.PI) / 180),
      y: y + 72 * Math.cos((degrees * Math.PI) / 180),
    });
    const shoulder = { x: neck.x + out * 48, y: neck.y };
    const elbow = reach(shoulder, stance[side][0]);
    const wrist = wrists[side];
    pixels[`${side}Eye`] = { x: neck.x + out * 11, y: neck.y - 61 };
    pixels[`${side}Ear`] = { x: neck.x + out * 25, y: neck.y - 55 };
    pixels[`${side}Shoulder`] = shoulder;
    pixels[`${side}Elbow`] = elbow;
    pixels[`${side}Wrist`] = wrist ? { x: wrist.x * 640, y: wrist.y * 480 } : reach(elbow, stance[side][1]);
    pixels[`${side}Hip`] = { x: 320 + out * 28, y: 350 };
    pixels[`${side}Knee`] = { x: 320 + out * 32, y: 465 };
  }
  return eachJoint((name) => {
    const { x, y } = pixels[name] ?? { x: 320, y: 580 };
    return { x: x / 640, y: y / 480, confidence: unsure.includes(name) ? 0.59 : 0.95 };
  });
}

/** Follows the path, and goes for every target but the shunned one, which it passes on the path's far side. */
export function steer({ ball, course, targets, clockMs }: BallScene, shunned?: number) {
  if (clockMs === 0) return body();
  const { x, y } = ball.place;
  const near = targets.find(({ place }) => place.y > y - 0.2 && place.y < y + 1);
  const offset = near ? near.place.x - course.middle(near.place.y) : 0;
  const aim = course.middle(y + 0.25) + (near?.id === shunned ? -Math.sign(offset) * 0.15 : offset);
  return body({ lean: clamp(aim - x, -0.35, 0.35) });
}

/** No fruit comes here. */
export const corners = { left: { x: 0.98, y: 0.02 }, right: { x: 0.02, y: 0.02 } };

/** Cuts so many fruit, the first to be thrown, and then keeps its hands out of the way. */
export function slice({ fruit }: FruitScene, clockMs: number, count: number) {
  const next = fruit.slice(0, count).find(({ state, spawnAtMs }) => state === "active" && clockMs > spawnAtMs + 450);
  return body({ wrists: { ...corners, ...(next && { right: next.at(clockMs + 100) }) } });
}

/** Copies the demonstration figure. */
export function exercise({ lesson: { stages, current } }: BaduanjinScene, side: Side = "right") {
  const stage = stages[current];
  return body({ stance: stage && movementOf(stage, side)[1] });
}
