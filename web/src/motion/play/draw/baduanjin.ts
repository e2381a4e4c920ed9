import type { BaduanjinScene } from "../games/baduanjin";
import { sides } from "../input/joints";
import { burst } from "./effects";
import { type Frame, gold, mint, oval, ring } from "./pen";

/** A ring around each hand fills while a posture is held, and lets fall petals when it is passed. */
export function paintBaduanjin(frame: Frame, { lesson, passedAtMs = Infinity }: BaduanjinScene) {
  const { pen, viewport, figure, clockMs } = frame;
  const radius = viewport.unit * 0.055;
  for (const [n, side] of sides.entries()) {
    const wrist = figure[`${side}Wrist`];
    if (!wrist) continue;
    oval(pen, lesson.hint ? "#ffffff22" : `${gold}44`, wrist.x, wrist.y, radius);
    ring(pen, "#fff8", radius / 12, wrist, radius);
    if (lesson.held > 0) ring(pen, gold, radius / 4, wrist, radius, lesson.held);
    burst(frame, wrist, clockMs - passedAtMs, ["#ffc2d6", "#fff", mint], lesson.current * sides.length + n);
  }
}
