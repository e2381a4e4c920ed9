import migration from "../../../../../internal/store/migrations/00013_motion.sql?raw";
import type { Config, Mode } from "../config";
import { BaduanjinGame } from "../games/baduanjin";
import { BallGame } from "../games/ball";
import { FruitGame } from "../games/fruit";
import { Rig } from "./rig";

/** The first rules of a mode, as the server has them. */
export function configOf(mode: Mode): Config {
  return JSON.parse(migration.match(new RegExp(`\\('${mode}', 1, '([^']*)'`))?.[1] ?? "");
}

type Options = [seed?: string, framesPerSecond?: number, stage?: { width: number; height: number }];

export function ball(...[seed = "", ...rest]: Options) {
  return new Rig(new BallGame(configOf("ball")), configOf("ball"), seed, ...rest);
}

export function fruit(...[seed = "", ...rest]: Options) {
  return new Rig(new FruitGame(configOf("fruit")), configOf("fruit"), seed, ...rest);
}

export function baduanjin(...[seed = "", ...rest]: Options) {
  return new Rig(new BaduanjinGame(configOf("baduanjin")), configOf("baduanjin"), seed, ...rest);
}

export function seeds(count: number) {
  return Array.from({ length: count }, (_, n) => `seed ${n}`);
}
