import type { Point } from "../geometry";
import type { JointName, Side } from "../input/joints";
import type { Viewport } from "../viewport";

export type Pen = CanvasRenderingContext2D;

/** The joints that are in sight, on the stage. */
export type Figure = Partial<Record<JointName, Point>>;

/** All that a painter has beside its game's snapshot. */
export type Frame = {
  pen: Pen;
  viewport: Viewport;
  /** The game's clock, run on a little past the snapshot. */
  clockMs: number;
  /** The player asks for no more motion than the game needs. */
  calm: boolean;
  figure: Figure;
  /** Where each wrist has just been, oldest first. */
  trails: Record<Side, Point[]>;
};

export const gold = "#f5c542";
export const mint = "#8ff0c0";
export const turn = 2 * Math.PI;

type Ink = string | CanvasGradient;

/** Draws in a frame of reference with this origin, unit and angle, and leaves the pen as it was. */
export function around(pen: Pen, { x, y }: Point, unit: number, angle: number, draw: () => void) {
  pen.save();
  pen.translate(x, y);
  pen.rotate(angle);
  pen.scale(unit, unit);
  draw();
  pen.restore();
}

export function oval(pen: Pen, ink: Ink, x: number, y: number, across: number, down = across, angle = 0) {
  pen.fillStyle = ink;
  pen.beginPath();
  pen.ellipse(x, y, across, down, angle, 0, turn);
  pen.fill();
}

/** Draws a ring, or a share of one clockwise from its top. */
export function ring(pen: Pen, ink: Ink, width: number, { x, y }: Point, radius: number, share = 1) {
  pen.strokeStyle = ink;
  pen.lineWidth = width;
  pen.beginPath();
  pen.arc(x, y, radius, -turn / 4, turn * (share - 1 / 4));
  pen.stroke();
}

export function line(pen: Pen, ink: Ink, width: number, points: Point[]) {
  pen.strokeStyle = ink;
  pen.lineWidth = width;
  trace(pen, points);
  pen.stroke();
}

export function shape(pen: Pen, ink: Ink, points: Point[]) {
  pen.fillStyle = ink;
  trace(pen, points);
  pen.fill();
}

function trace(pen: Pen, points: Point[]) {
  pen.beginPath();
  for (const { x, y } of points) pen.lineTo(x, y);
}

export function polar(angle: number, radius: number): Point {
  return { x: Math.cos(angle) * radius, y: Math.sin(angle) * radius };
}

/** Shading for a ball of radius 1, lit from the upper left. */
export function roundness(pen: Pen, light: string, dark: string) {
  const shading = pen.createRadialGradient(-0.35, -0.4, 0.1, 0, 0, 1.1);
  shading.addColorStop(0, light);
  shading.addColorStop(1, dark);
  return shading;
}
