import type { Config, Result } from "../config";
import type { Part } from "../input/framing";
import type { Side } from "../input/joints";
import type { Signals } from "../input/signals";
import type { Viewport } from "../viewport";
import type { Hint, Stage } from "./postures";

/** A span of the game's own clock, and the player at its end. The first after resuming has no length. */
export type Step = { fromMs: number; toMs: number; signals: Signals; viewport: Viewport };

/** Something that is worth a sound. A hit's streak counts from 1. */
export type Cue = { sound: "hit" | "cut" | "bump"; streak: number };

/** Where an exercise stands. Held is the share of the stage's hold that is done. */
export type Lesson = { stages: Stage[]; current: number; held: number; side: Side; hint?: Hint };

/** What every game shows. Each adds what its own painter needs. */
export type Snapshot = {
  over: boolean;
  score: number | null;
  /** All so far, oldest first. */
  cues: readonly Cue[];
  /** The hits in a row, while another could still add to them. It earns nothing. */
  combo?: number;
  lesson?: Lesson;
};

/** A game's rules and world. It knows nothing of cameras, clocks, canvases or servers. */
export interface Game<Scene extends Snapshot = Snapshot> {
  /** What must be in the picture for it to run. */
  readonly needs: readonly Part[];
  /** Lays out the world. The same seed gives the same one. */
  initialize(seed: string): void;
  /** Does nothing unless the game has been resumed. */
  update(step: Step): void;
  /** Forgets any movement under way, so that none spans the gap. */
  pause(): void;
  resume(): void;
  snapshot(): Scene;
  /** Ends the game, and sums it up. */
  finish(): Result;
  dispose(): void;
}

/** What the games share: the clock, and standing still while paused. */
export abstract class ClockedGame {
  protected readonly cues: Cue[] = [];
  protected clockMs = 0;
  #trackedMs = 0;
  #running = false;

  constructor(protected readonly config: Config) {}

  /** Moves the world on, and says whether all of the player that the game can use was in sight. */
  protected abstract advance(step: Step): boolean;

  update(step: Step) {
    if (!this.#running || step.fromMs < this.clockMs) return;
    if (this.advance(step)) this.#trackedMs += step.toMs - step.fromMs;
    this.clockMs = step.toMs;
  }

  pause() {
    this.#running = false;
  }

  resume() {
    this.#running = true;
  }

  dispose() {
    this.pause();
    this.cues.length = 0;
  }

  protected get timeIsUp() {
    return this.clockMs >= this.config.durationMs;
  }

  /** Stops the game, and gives what every result has. */
  protected close(completed: boolean) {
    this.pause();
    const status = completed ? "completed" : "aborted";
    return { status, activeDurationMs: this.clockMs, trackingDurationMs: this.#trackedMs } as const;
  }
}

const physicsStepMs = 20;

/** Cuts a step into spans so short that a curve is as good as straight in each. */
export function* slices({ fromMs, toMs }: Step) {
  for (let startMs = fromMs; startMs < toMs; startMs += physicsStepMs) {
    yield { startMs, endMs: Math.min(startMs + physicsStepMs, toMs) };
  }
}
