import type { BaduanjinResult, BallResult, Config, FruitResult, Mode } from "../api";

export type { Config, Mode };

/** The part of a frozen configuration that belongs to one game. */
export type Rules<Of extends Mode> = NonNullable<Config[Of]>;

/** All that the server is told about a game. */
export type Result =
  (BallResult & { mode: "ball" }) | (FruitResult & { mode: "fruit" }) | (BaduanjinResult & { mode: "baduanjin" });

export function rulesOf<Of extends Mode>(config: Config, mode: Of): Rules<Of> {
  const rules = config[mode];
  if (!rules) throw new Error(`The session has no rules for ${mode}.`);
  return rules;
}
