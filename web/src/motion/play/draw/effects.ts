// Each effect is a function of the time since its cause. So it has no state, and freezes when the game does.

import type { Point } from "../geometry";
import { seeded } from "../random";
import { around, type Frame, oval, polar, ring, turn } from "./pen";

/** A ring that spreads, and drops of these colours that fly out and fall. */
export function burst({ pen, viewport, calm }: Frame, at: Point, ageMs: number, colours: string[], seed: number) {
  const age = ageMs / 900;
  if (age < 0 || age >= 1) return;
  const random = seeded(`${seed}`);
  const spread = 1 - (1 - age) ** 3;
  around(pen, at, viewport.unit, 0, () => {
    pen.globalAlpha = (1 - age) ** 2;
    ring(pen, "#fff", 0.012 * (1 - age), { x: 0, y: 0 }, calm ? 0.08 : 0.05 + 0.13 * spread);
    if (calm) return;
    pen.globalAlpha = 1 - age ** 3;
    for (let drop = 0; drop < 22; drop++) {
      const angle = random(0, turn);
      const { x, y } = polar(angle, random(0.06, 0.26) * spread);
      const size = random(0.006, 0.017) * (1 - age / 2);
      oval(pen, colours[drop % colours.length] ?? "#fff", x, y + 0.14 * age ** 2, size * 1.5, size, angle);
    }
  });
}

/** Points that float up from where they were won. */
export function award({ pen, viewport, calm }: Frame, at: Point, ageMs: number, text: string, colour: string) {
  const age = ageMs / 1000;
  if (age < 0 || age >= 1) return;
  const y = at.y - viewport.unit * (0.08 + (calm ? 0 : 0.1 * age));
  pen.save();
  pen.globalAlpha = 1 - age ** 4;
  pen.font = `800 ${Math.round(viewport.unit * 0.075)}px system-ui, sans-serif`;
  pen.textAlign = "center";
  pen.lineWidth = viewport.unit * 0.012;
  pen.strokeStyle = "#10251a";
  pen.fillStyle = colour;
  pen.strokeText(text, at.x, y);
  pen.fillText(text, at.x, y);
  pen.restore();
}
