import type { Rules } from "../config";
import { clamp, type Point } from "../geometry";
import { seeded } from "../random";

/** The lawn, seen from above, in the configuration's lengths. X is to the right, and y is the way ahead. */
export type Course = {
  length: number;
  /** The middle of the path, so far along. */
  middle: (y: number) => number;
  targets: Point[];
  obstacles: Point[];
};

/** How far to either side the ball can go. */
export const fence = 0.85;

/** Lays a path that winds too far for a player who stands still to finish in time. */
export function layCourse(rules: Rules<"ball">, seed: string): Course {
  const random = seeded(seed);
  const length = (rules.speed * rules.courseMs) / 1000;
  const either = () => (random() < 0.5 ? -1 : 1);
  const [bend, wavelength, wiggle] = [either() * 0.44, random(6, 8), random(0, 2 * Math.PI)];
  const middle = (y: number) => {
    const easeIn = clamp(y / 1.5, 0, 1);
    return easeIn * (bend * Math.sin((2 * Math.PI * y) / wavelength) + 0.08 * Math.sin(2 * y + wiggle));
  };
  const onPath = (y: number, across: number) => ({ x: middle(y) + (across * rules.pathWidth) / 2, y });

  // Each target ends a stretch, and obstacles keep to the middles of the stretches, so that none guards a target.
  const stretch = length / (rules.targets + 0.4);
  const targets = Array.from({ length: rules.targets }, (_, n) =>
    onPath((n + 1) * stretch, either() * random(0.4, 0.7)),
  );
  const rounds = Math.ceil(rules.obstacles / rules.targets);
  const obstacles = Array.from({ length: rules.obstacles }, (_, n) => {
    const within = 0.2 + (0.6 * (Math.floor(n / rules.targets) + random(0.3, 0.7))) / rounds;
    return onPath((rules.targets - 1 - (n % rules.targets) + within) * stretch, random(-0.6, 0.6));
  });
  return { length, middle, targets, obstacles };
}
