import { between, type Point } from "../geometry";
import { isSeen } from "../input/framing";
import { type Joints, jointNames, type Side, sides } from "../input/joints";
import type { Size, Viewport } from "../viewport";
import type { Figure, Frame, Pen } from "./pen";
import { paintSkeleton } from "./skeleton";

/** Poses come less often than frames are drawn, so the figure eases toward each. */
const easeMs = 30;
const trailMs = 220;

export type Moment = {
  nowMs: number;
  viewport: Viewport;
  joints?: Joints;
  clockMs: number;
  /** Whether the world is moving. If not, there are no trails. */
  running: boolean;
  /** Paints the game, if it is to be seen. */
  paint?: (frame: Frame) => void;
};

/** Draws the player's figure and the game on a clear canvas, which lies over the video. */
export class Renderer {
  readonly #pen: Pen;
  readonly #calm = matchMedia("(prefers-reduced-motion: reduce)");
  #figure: Figure = {};
  #trails: Record<Side, (Point & { atMs: number })[]> = { left: [], right: [] };
  #drawnAtMs = 0;
  #clockMs = 0;

  constructor(
    canvas: HTMLCanvasElement,
    private readonly minConfidence: number,
  ) {
    this.#pen = canvas.getContext("2d") as Pen;
  }

  resize({ width, height }: Size) {
    const density = Math.min(devicePixelRatio, 2);
    Object.assign(this.#pen.canvas, { width: width * density, height: height * density });
    this.#pen.scale(density, density);
    this.#pen.lineCap = this.#pen.lineJoin = "round";
  }

  draw(moment: Moment) {
    const pen = this.#pen;
    const { viewport } = moment;
    this.#follow(moment);
    // The clock that is drawn runs a little ahead of the game's. After a freeze it waits, rather than going back.
    this.#clockMs = Math.max(this.#clockMs, moment.clockMs);
    const calm = this.#calm.matches;
    const frame = { pen, viewport, clockMs: this.#clockMs, calm, figure: this.#figure, trails: this.#trails };

    pen.clearRect(0, 0, pen.canvas.width, pen.canvas.height);
    pen.save();
    pen.beginPath();
    pen.rect(viewport.left, viewport.top, viewport.width, viewport.height);
    pen.clip();
    paintSkeleton(frame);
    moment.paint?.(frame);
    pen.restore();
  }

  #follow({ nowMs, viewport, joints, running }: Moment) {
    const share = 1 - Math.exp((this.#drawnAtMs - nowMs) / easeMs);
    this.#drawnAtMs = nowMs;
    for (const name of jointNames) {
      const place = joints && isSeen(joints[name], this.minConfidence) && viewport.place(joints[name]);
      if (place) this.#figure[name] = between(this.#figure[name] ?? place, place, share);
      else delete this.#figure[name];
    }
    for (const side of sides) {
      const wrist = this.#figure[`${side}Wrist`];
      const recent = this.#trails[side].filter(({ atMs }) => nowMs - atMs <= trailMs);
      this.#trails[side] = running && wrist ? [...recent, { ...wrist, atMs: nowMs }] : [];
    }
  }
}
