import type { Config, Mode } from "./config";
import { paintBaduanjin } from "./draw/baduanjin";
import { paintBall } from "./draw/ball";
import { paintFruit } from "./draw/fruit";
import type { Frame } from "./draw/pen";
import { BaduanjinGame } from "./games/baduanjin";
import { BallGame } from "./games/ball";
import { FruitGame } from "./games/fruit";
import type { Game, Snapshot } from "./games/game";

/** A new game is a line here: its rules, and what paints their snapshot. */
const games = {
  ball: register(BallGame, paintBall),
  fruit: register(FruitGame, paintFruit),
  baduanjin: register(BaduanjinGame, paintBaduanjin),
};

function register<Scene extends Snapshot>(
  Rules: new (config: Config) => Game<Scene>,
  painter: (frame: Frame, scene: Scene) => void,
) {
  return (config: Config): { game: Game; paint: (frame: Frame) => void } => {
    const game = new Rules(config);
    return { game, paint: (frame) => painter(frame, game.snapshot()) };
  };
}

export function createGame(mode: Mode, config: Config, seed: string) {
  const created = games[mode](config);
  created.game.initialize(seed);
  return created;
}
