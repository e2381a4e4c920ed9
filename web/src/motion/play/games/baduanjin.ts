import { type Config, type Result, type Rules, rulesOf } from "../config";
import type { Side } from "../input/joints";
import { ClockedGame, type Game, type Lesson, type Snapshot, type Step } from "./game";
import { type Hint, hintFor } from "./postures";

export type BaduanjinScene = Snapshot & { lesson: Lesson; passedAtMs?: number };

type Attempt = Extract<Result, { mode: "baduanjin" }>["attempts"][number];

/** The server takes no more. */
const mostAttempts = 64;

/** Two forms of the exercise, stage by stage. Each stage must be held without a break. */
export class BaduanjinGame extends ClockedGame implements Game<BaduanjinScene> {
  readonly needs = ["shoulders", "arms"] as const;
  readonly #rules: Rules<"baduanjin">;
  #attempts: Attempt[] = [];
  #current = 0;
  /** Set for as long as the player is in the stage's posture. */
  #heldMs?: number;
  /** The arm that lifts, in the form for one. The player chooses by raising it, and must then keep to it. */
  #side: Side = "left";
  #hint?: Hint;
  #passedAtMs?: number;

  constructor(config: Config) {
    super(config);
    this.#rules = rulesOf(config, "baduanjin");
  }

  /** The exercise is the same every time. */
  initialize() {}

  protected advance({ fromMs, toMs, signals }: Step) {
    const stage = this.#rules.stages[this.#current];
    const { left, right } = signals.arms;
    if (!stage || !left || !right) {
      this.#letGo();
      return false;
    }

    const higher = right.height > left.height ? "right" : "left";
    const choosing = stage.action === "danju" && stage.stage === "raise";
    if (choosing && higher !== this.#side && Math.max(left.height, right.height) > this.#rules.loweredBelow) {
      this.#letGo();
      this.#side = higher;
    }

    this.#hint = hintFor(this.#rules, stage, { left, right }, this.#side);
    if (this.#hint) {
      this.#letGo();
      return true;
    }
    // A hold is timed from the first pose that matches, since nothing is known of the time before it.
    this.#heldMs = this.#heldMs === undefined ? 0 : this.#heldMs + toMs - fromMs;
    if (this.#heldMs >= stage.holdMs) {
      this.#letGo();
      this.#passedAtMs = toMs;
      this.cues.push({ sound: "hit", streak: ++this.#current });
    }
    return true;
  }

  /** Ends the hold under way, if there is one, and records it. There is always room to record those that pass. */
  #letGo() {
    const { stages } = this.#rules;
    const [stage, heldMs] = [stages[this.#current], this.#heldMs];
    this.#heldMs = undefined;
    if (!stage || !heldMs) return;
    const completed = heldMs >= stage.holdMs;
    if (completed || this.#attempts.length + stages.length - this.#current < mostAttempts) {
      this.#attempts.push({ action: stage.action, stage: stage.stage, heldMs, completed });
    }
  }

  override pause() {
    super.pause();
    this.#letGo();
  }

  get #done() {
    return this.#current === this.#rules.stages.length;
  }

  snapshot() {
    const { stages } = this.#rules;
    const held = (this.#heldMs ?? 0) / (stages[this.#current]?.holdMs ?? 1);
    const lesson = { stages, current: this.#current, held, side: this.#side, hint: this.#hint };
    return { over: this.#done || this.timeIsUp, score: null, cues: this.cues, lesson, passedAtMs: this.#passedAtMs };
  }

  finish(): Result {
    const closed = this.close(this.#done);
    const { stages } = this.#rules;
    const forms = [...new Set(stages.map(({ action }) => action))].map((action) => {
      const count = (list: typeof stages) => list.filter((stage) => stage.action === action).length;
      const completedStages = count(stages.slice(0, this.#current));
      return { action, completedStages, completed: completedStages === count(stages) };
    });
    return { mode: "baduanjin", ...closed, score: null, summary: { forms }, attempts: [...this.#attempts] };
  }
}
