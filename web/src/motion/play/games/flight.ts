import type { Rules } from "../config";
import { mix, type Point } from "../geometry";
import { seeded } from "../random";

/** One throw: an arc through the unmirrored picture, from below its bottom edge and back. */
export type Flight = { spawnAtMs: number; landAtMs: number; at: (clockMs: number) => Point };

/**
 * Fruit goes up on one side of the player or the other, or over their head. A hand that is still cuts too, so none goes
 * where hands hang at rest. X and y are of an arc's top, and its reach is how far to the side of that it starts.
 */
const lanes = [
  { x: 0.22, y: 0.3, reach: 0.04 },
  { x: 0.5, y: 0.2, reach: 0.44 },
  { x: 0.78, y: 0.3, reach: 0.04 },
] as const;

/** Plans every throw of a game. They come in threes, which meet in the air so that one swing can cut them all. */
export function planFlights(rules: Rules<"fruit">, durationMs: number, seed: string): Flight[] {
  const random = seeded(seed);
  const floor = 1 + rules.fruitRadius;
  let lane: (typeof lanes)[number] = lanes[1];
  return Array.from({ length: Math.ceil(durationMs / rules.spawnIntervalMs) }, (_, n) => {
    const turn = n % 3;
    if (turn === 0) lane = lanes.filter((other) => other !== lane)[Math.floor(random(0, 2))] ?? lane;
    const spawnAtMs = n * rules.spawnIntervalMs;
    // The first of three hangs longest, and the last hurries after it.
    const flightMs = rules.flightMs * (1.3 - 0.3 * turn);
    const top = { x: lane.x + random(-0.06, 0.06), y: lane.y + 0.08 * turn + random(-0.05, 0.05) };
    const drift = random() < 0.5 ? -lane.reach : lane.reach;
    const at = (clockMs: number) => {
      const fromTop = (2 * (clockMs - spawnAtMs)) / flightMs - 1;
      return { x: top.x + drift * fromTop, y: mix(top.y, floor, fromTop ** 2) };
    };
    return { spawnAtMs, landAtMs: spawnAtMs + flightMs, at };
  });
}
