import type { Config } from "../config";
import { between, clamp, distance, dot, minus, mix, type Point } from "../geometry";
import type { Viewport } from "../viewport";
import { isSeen } from "./framing";
import { type JointName, type Joints, type Side, sides } from "./joints";

/** The wrist's height above the shoulder, in arm lengths, and the angle at the elbow, which is 180° when straight. */
export type Arm = { height: number; elbowDeg: number };

/** All that a game knows of the player. What the model is unsure of is left out. */
export type Signals = {
  /** From -1 to 1, toward the right of the screen. */
  leanX: number;
  /** On the stage, in CSS pixels. */
  wrists: Partial<Record<Side, Point>>;
  arms: Partial<Record<Side, Arm>>;
};

/** An arm that points at the camera looks short, so it is taken to be at least this many shoulder widths long. */
const shortestArm = 1.3;

/** Standing still is leaning no further than this from where one has been. */
const sway = 0.08;

/** Makes control signals of joints. */
export class Motion {
  #baseline = 0;
  #samples = 0;
  #leanX = 0;

  constructor(private readonly config: Config) {}

  /** Forgets how the player stands. */
  reset() {
    this.#baseline = this.#samples = this.#leanX = 0;
  }

  /** Takes a pose as an example of standing upright, and says whether it agrees with those since the reset. */
  calibrate(joints: Joints, viewport: Viewport) {
    if (!this.config.ball) return true;
    const offset = torsoOffset(joints, viewport);
    if (this.#samples > 0 && Math.abs(offset - this.#baseline) > sway) return false;
    this.#baseline = mix(this.#baseline, offset, 1 / ++this.#samples);
    return true;
  }

  read(joints: Joints, viewport: Viewport, elapsedMs: number): Signals {
    const seen = (name: JointName) =>
      isSeen(joints[name], this.config.minConfidence) ? viewport.place(joints[name]) : undefined;
    const shoulderWidth = distance(viewport.place(joints.leftShoulder), viewport.place(joints.rightShoulder));
    const signals: Signals = { leanX: this.#lean(joints, viewport, elapsedMs), wrists: {}, arms: {} };
    for (const side of sides) {
      const [shoulder, elbow, wrist] = [seen(`${side}Shoulder`), seen(`${side}Elbow`), seen(`${side}Wrist`)];
      if (wrist) signals.wrists[side] = wrist;
      if (shoulder && elbow && wrist) signals.arms[side] = measureArm(shoulder, elbow, wrist, shoulderWidth);
    }
    return signals;
  }

  #lean(joints: Joints, viewport: Viewport, elapsedMs: number) {
    if (!this.config.ball) return 0;
    const { deadZone, fullLean, smoothingMs } = this.config.ball;
    const offset = torsoOffset(joints, viewport) - this.#baseline;
    const meant = (offset - clamp(offset, -deadZone, deadZone)) / (fullLean - deadZone);
    this.#leanX = clamp(mix(meant, this.#leanX, Math.exp(-elapsedMs / smoothingMs)), -1, 1);
    return this.#leanX;
  }
}

/** How far the shoulders are to the right of the hips, in torso lengths, so that distance does not matter. */
function torsoOffset(joints: Joints, viewport: Viewport) {
  const shoulders = viewport.place(between(joints.leftShoulder, joints.rightShoulder, 0.5));
  const hips = viewport.place(between(joints.leftHip, joints.rightHip, 0.5));
  return (shoulders.x - hips.x) / (distance(shoulders, hips) || 1);
}

function measureArm(shoulder: Point, elbow: Point, wrist: Point, shoulderWidth: number): Arm {
  const [upper, lower] = [distance(shoulder, elbow), distance(elbow, wrist)];
  const cosine = dot(minus(shoulder, elbow), minus(wrist, elbow)) / (upper * lower || 1);
  return {
    height: (shoulder.y - wrist.y) / (Math.max(upper + lower, shortestArm * shoulderWidth) || 1),
    elbowDeg: (Math.acos(clamp(cosine, -1, 1)) * 180) / Math.PI,
  };
}
