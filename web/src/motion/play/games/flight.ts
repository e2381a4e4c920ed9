import type { Rules } from "../config";
import { clamp, mix, type Point } from "../geometry";
import { seeded } from "../random";

/** One throw: an arc through the unmirrored picture, from below its bottom edge and back. */
export type Flight = { spawnAtMs: number; landAtMs: number; at: (clockMs: number) => Point };

/** Plans every throw of a game. They come in threes, which meet in the air so that one swing can cut them all. */
export function planFlights(rules: Rules<"fruit">, durationMs: number, seed: string): Flight[] {
  const random = seeded(seed);
  const floor = 1 + rules.fruitRadius;
  let aim = { x: 0.5, y: 0.3 };
  return Array.from({ length: Math.ceil(durationMs / rules.spawnIntervalMs) }, (_, n) => {
    const turn = n % 3;
    if (turn === 0) aim = { x: random(0.28, 0.72), y: random(0.2, 0.36) };
    const spawnAtMs = n * rules.spawnIntervalMs;
    // The first of three hangs longest, and the last hurries after it.
    const flightMs = rules.flightMs * (1.3 - 0.3 * turn);
    const top = { x: aim.x + random(-0.12, 0.12), y: aim.y + 0.06 * turn };
    const drift = clamp(random(-0.25, 0.25), Math.abs(top.x - 0.5) - 0.36, 0.36 - Math.abs(top.x - 0.5));
    const at = (clockMs: number) => {
      const fromTop = (2 * (clockMs - spawnAtMs)) / flightMs - 1;
      return { x: top.x + drift * fromTop, y: mix(top.y, floor, fromTop ** 2) };
    };
    return { spawnAtMs, landAtMs: spawnAtMs + flightMs, at };
  });
}
