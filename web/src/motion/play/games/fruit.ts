import { type Body, consume, type Sweep } from "../collision";
import { type Config, type Result, type Rules, rulesOf } from "../config";
import { between, minus, type Point, times } from "../geometry";
import { sides } from "../input/joints";
import type { Signals } from "../input/signals";
import { fruitScore } from "../score";
import { type Flight, planFlights } from "./flight";
import { ClockedGame, type Game, type Snapshot, type Step, slices } from "./game";

/** The angle is that of the blade's path, and the combo counts the cuts in a row up to this one. */
export type Cut = { atMs: number; angle: number; combo: number };

export type Fruit = Body & Flight & { cut?: Cut };

export type FruitScene = Snapshot & { rules: Rules<"fruit">; fruit: readonly Fruit[] };

/** Fruit is thrown up, and each wrist is a blade. */
export class FruitGame extends ClockedGame implements Game<FruitScene> {
  readonly needs = ["shoulders", "hand"] as const;
  readonly #rules: Rules<"fruit">;
  #fruit: Fruit[] = [];
  #wrists: Signals["wrists"] = {};
  #lastCut?: Cut;
  #summary = { cutCount: 0, missCount: 0, maxCombo: 0 };

  constructor(config: Config) {
    super(config);
    this.#rules = rulesOf(config, "fruit");
  }

  initialize(seed: string) {
    const nowhere = { x: 0, y: 0 };
    const unthrown = { previous: nowhere, position: nowhere, velocity: nowhere, radius: 0, state: "active" } as const;
    const flights = planFlights(this.#rules, this.config.durationMs, seed);
    this.#fruit = flights.map((flight, id) => ({ id, ...flight, ...unthrown }));
  }

  protected advance(step: Step) {
    const { fromMs, toMs, signals, viewport } = step;
    const swings = sides.flatMap((side) => {
      const [from, to] = [this.#wrists[side], signals.wrists[side]];
      return from && to ? [(atMs: number) => between(from, to, (atMs - fromMs) / (toMs - fromMs))] : [];
    });
    this.#wrists = signals.wrists;

    for (const slice of slices(step)) {
      for (const fruit of this.#fruit) {
        if (fruit.state !== "active" || fruit.spawnAtMs >= slice.endMs) continue;
        // Blade and fruit are compared over the same time: as much of the slice as the fruit is in the air.
        const [startMs, endMs] = [Math.max(slice.startMs, fruit.spawnAtMs), Math.min(slice.endMs, fruit.landAtMs)];
        const sweep = (path: (atMs: number) => Point, radius: number) => ({
          previous: path(startMs),
          position: path(endMs),
          radius: radius * viewport.unit,
        });
        Object.assign(
          fruit,
          sweep((atMs) => viewport.place(fruit.at(atMs)), this.#rules.fruitRadius),
        );
        fruit.velocity = times(minus(fruit.position, fruit.previous), 1 / (endMs - startMs));

        const blades = swings.map((swing) => sweep(swing, this.#rules.bladeRadius));
        const blade = consume(fruit, blades);
        if (blade) this.#count(fruit, blade, endMs);
        else if (endMs === fruit.landAtMs) this.#miss(fruit);
      }
    }
    return swings.length === sides.length;
  }

  #count(fruit: Fruit, blade: Sweep, atMs: number) {
    const combo = this.#comboAt(atMs) + 1;
    const { x, y } = minus(blade.position, blade.previous);
    fruit.cut = this.#lastCut = { atMs, angle: Math.atan2(y, x), combo };
    this.#summary.cutCount++;
    this.#summary.maxCombo = Math.max(this.#summary.maxCombo, combo);
    this.cues.push({ sound: "cut", streak: combo });
  }

  #comboAt(atMs: number) {
    const last = this.#lastCut;
    return last && atMs - last.atMs <= this.#rules.comboMs ? last.combo : 0;
  }

  #miss(fruit: Fruit) {
    fruit.state = "missed";
    this.#summary.missCount++;
    this.#lastCut = undefined;
  }

  override pause() {
    super.pause();
    this.#wrists = {};
  }

  snapshot() {
    const score = fruitScore(this.#rules, this.#summary.cutCount);
    const combo = this.#comboAt(this.clockMs);
    return { over: this.timeIsUp, score, combo, cues: this.cues, rules: this.#rules, fruit: this.#fruit };
  }

  finish(): Result {
    const { over, score } = this.snapshot();
    return { mode: "fruit", ...this.close(over), score, summary: { ...this.#summary } };
  }
}
