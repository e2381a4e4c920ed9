import type { Cut, Fruit, FruitScene } from "../games/fruit";
import type { Point } from "../geometry";
import { sides } from "../input/joints";
import { award, burst } from "./effects";
import { paintHalf, paintWhole, varietyOf } from "./orchard";
import { around, type Frame, gold, line, oval, polar, ring, turn } from "./pen";

const fallMs = 1400;
const bladeColours = { left: "#5fe0ff", right: "#ff8ad8" };

export function paintFruit(frame: Frame, { rules, fruit }: FruitScene) {
  const { pen, viewport, clockMs } = frame;
  const radius = rules.fruitRadius * viewport.unit;
  for (const one of fruit) {
    if (one.cut) {
      if (clockMs - one.cut.atMs < fallMs) paintCut(frame, one, one.cut, radius, rules.pointsPerCut);
    } else if (clockMs >= one.spawnAtMs && clockMs <= one.landAtMs) {
      const spin = frame.calm ? 0 : ((clockMs - one.spawnAtMs) / 700) * (one.id % 2 ? 1 : -1);
      around(pen, viewport.place(one.at(clockMs)), radius, spin, () => paintWhole(pen, varietyOf(one.id)));
    }
  }
  for (const side of sides) {
    paintBlade(frame, frame.figure[`${side}Wrist`], frame.trails[side], bladeColours[side], rules.bladeRadius);
  }
}

function paintCut(frame: Frame, fruit: Fruit, { atMs, angle, combo }: Cut, radius: number, points: number) {
  const { pen, viewport } = frame;
  const variety = varietyOf(fruit.id);
  const ageMs = frame.clockMs - atMs;
  const age = ageMs / fallMs;
  const at = viewport.place(fruit.at(atMs));

  around(pen, at, radius, angle, () => {
    pen.globalAlpha = 0.3 * (1 - age);
    oval(pen, variety.flesh, 0, 0, 1.5, 0.9);
    for (let blot = 0; blot < 7; blot++) {
      const { x, y } = polar(blot * 2.4 + fruit.id, 1.1);
      oval(pen, variety.flesh, x * 1.7, y, 0.45 - blot * 0.05);
    }
    pen.globalAlpha = 1;
    if (age < 0.25) oval(pen, "#fff", 0, 0, 3 + 6 * age, 0.16 * (1 - 4 * age));
  });
  for (const side of [0, turn / 2]) {
    const apart = polar(angle + side + turn / 4, radius * (0.2 + 2.6 * age));
    const place = { x: at.x + apart.x, y: at.y + apart.y + viewport.unit * 1.3 * age ** 2 };
    around(pen, place, radius, angle + side + (side ? -2.5 : 2) * age, () => paintHalf(pen, variety));
  }
  burst(frame, at, ageMs, [variety.flesh, variety.pith], fruit.id);
  award(frame, at, ageMs, `+${points}`, combo > 2 ? gold : "#fff");
}

function paintBlade(frame: Frame, wrist: Point | undefined, trail: Point[], colour: string, radius: number) {
  const { pen, viewport } = frame;
  const size = radius * viewport.unit;
  for (const [ink, width] of [
    [colour, 2],
    ["#fff", 0.8],
  ] as const) {
    for (let n = 1; n < trail.length; n++) line(pen, ink, (size * width * n) / trail.length, trail.slice(n - 1, n + 1));
  }
  if (!wrist) return;
  oval(pen, `${colour}55`, wrist.x, wrist.y, size * 2.2);
  oval(pen, "#fff", wrist.x, wrist.y, size);
  ring(pen, colour, size / 2, wrist, size * 1.2);
}
