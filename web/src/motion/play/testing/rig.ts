import type { Config, Result } from "../config";
import { Coordinator } from "../coordinator";
import type { Game, Snapshot } from "../games/game";
import type { Joints } from "../input/joints";
import { Viewport } from "../viewport";
import { body, picture } from "./actor";

type Script = (nowMs: number) => Joints | undefined;

/** A game under its coordinator, with a scripted camera and clock. */
export class Rig<Scene extends Snapshot> {
  readonly coordinator: Coordinator;
  readonly results: Result[] = [];
  /** What the camera has shown, frame by frame. */
  readonly track: (Joints | undefined)[] = [];
  nowMs = 0;
  people = 1;
  /** How long the model takes. */
  delayMs = 0;

  constructor(
    readonly game: Game<Scene>,
    readonly config: Config,
    seed: string,
    public framesPerSecond = 15,
    stage = picture,
  ) {
    game.initialize(seed);
    this.coordinator = new Coordinator(game, config, new Viewport(picture, stage), (result) =>
      this.results.push(result),
    );
  }

  get scene() {
    return this.game.snapshot();
  }

  /** Shows frames for so long, or until the game is over. */
  show(durationMs: number, script: Script = () => body()) {
    const endMs = this.nowMs + durationMs - 1e-6;
    while (this.nowMs < endMs && this.coordinator.phase !== "over") {
      const joints = script(this.nowMs);
      this.track.push(joints);
      this.coordinator.watch(this.nowMs + this.delayMs);
      this.coordinator.observe({ capturedAtMs: this.nowMs, people: this.people, joints }, this.nowMs + this.delayMs);
      this.nowMs += 1000 / this.framesPerSecond;
    }
    return this;
  }

  /** Shows frames up to the one with which play begins. */
  begin(script?: Script) {
    return this.show(this.config.calibrationMs + this.config.countdownMs + 1, script);
  }

  /** Plays from the first frame to the result. */
  play(script?: Script) {
    return this.show(Infinity, script).finish();
  }

  finish() {
    this.coordinator.finish();
    return this.results[0];
  }
}
