import { type Body, collide, consume } from "../collision";
import { type Config, type Result, type Rules, rulesOf } from "../config";
import { clamp, type Point, times } from "../geometry";
import { ballScore } from "../score";
import { type Course, fence, layCourse } from "./course";
import { ClockedGame, type Game, type Snapshot, type Step, slices } from "./game";

/** A target or an obstacle, with its place on the course. */
export type Marker = Body & { place: Point; touching: boolean; hitAtMs?: number };

export type BallScene = Snapshot & {
  rules: Rules<"ball">;
  course: Course;
  clockMs: number;
  /** On the course, and its velocity in lengths a millisecond. */
  ball: { place: Point; velocity: Point; onPath: boolean };
  leanX: number;
  targets: readonly Marker[];
  obstacles: readonly Marker[];
};

/** The player leans to steer a ball along a winding path. Off the path it rolls too slowly to finish in time. */
export class BallGame extends ClockedGame implements Game<BallScene> {
  readonly needs = ["shoulders", "hips"] as const;
  readonly #rules: Rules<"ball">;
  #course: Course = { length: Infinity, middle: () => 0, targets: [], obstacles: [] };
  #targets: Marker[] = [];
  #obstacles: Marker[] = [];
  #ball = { place: { x: 0, y: 0 }, velocity: { x: 0, y: 0 }, onPath: true };
  #leanX = 0;
  #targetsHit = 0;
  #collisions = 0;

  constructor(config: Config) {
    super(config);
    this.#rules = rulesOf(config, "ball");
  }

  initialize(seed: string) {
    this.#course = layCourse(this.#rules, seed);
    this.#targets = this.#course.targets.map((place, id) => marker(id, place));
    this.#obstacles = this.#course.obstacles.map((place, n) => marker(this.#rules.targets + n, place));
  }

  protected advance(step: Step) {
    const { ballRadius, targetRadius, obstacleRadius } = this.#rules;
    const { unit } = step.viewport;
    for (const target of this.#targets) scale(target, targetRadius, unit);
    for (const obstacle of this.#obstacles) scale(obstacle, obstacleRadius, unit);
    this.#leanX = step.signals.leanX;

    for (const { startMs, endMs } of slices(step)) {
      const previous = times(this.#ball.place, unit);
      this.#roll(endMs - startMs);
      const ball = { previous, position: times(this.#ball.place, unit), radius: ballRadius * unit };
      for (const target of this.#targets) {
        if (!consume(target, [ball])) continue;
        target.hitAtMs = endMs;
        this.cues.push({ sound: "hit", streak: ++this.#targetsHit });
      }
      for (const obstacle of this.#obstacles) {
        const touching = collide(ball, obstacle);
        if (touching && !obstacle.touching) {
          obstacle.hitAtMs = endMs;
          this.#collisions++;
          this.cues.push({ sound: "bump", streak: 1 });
        }
        obstacle.touching = touching;
      }
    }
    return true;
  }

  #roll(elapsedMs: number) {
    const { speed, steerSpeed, roughSpeed, pathWidth } = this.#rules;
    const { x, y } = this.#ball.place;
    const onPath = Math.abs(x - this.#course.middle(y)) <= pathWidth / 2;
    const velocity = times({ x: this.#leanX * steerSpeed, y: speed * (onPath ? 1 : roughSpeed) }, 1 / 1000);
    const place = { x: clamp(x + velocity.x * elapsedMs, -fence, fence), y: y + velocity.y * elapsedMs };
    this.#ball = { place, velocity, onPath };
  }

  get #reachedEnd() {
    return this.#ball.place.y >= this.#course.length;
  }

  snapshot() {
    return {
      over: this.#reachedEnd || this.timeIsUp,
      score: ballScore(this.#rules, this.#targetsHit, this.#reachedEnd),
      cues: this.cues,
      rules: this.#rules,
      course: this.#course,
      clockMs: this.clockMs,
      ball: this.#ball,
      leanX: this.#leanX,
      targets: this.#targets,
      obstacles: this.#obstacles,
    };
  }

  finish(): Result {
    const { over, score } = this.snapshot();
    const summary = { targetsHit: this.#targetsHit, reachedEnd: this.#reachedEnd, collisions: this.#collisions };
    return { mode: "ball", ...this.close(over), score, summary };
  }
}

function marker(id: number, place: Point): Marker {
  const still = { previous: place, position: place, velocity: { x: 0, y: 0 } };
  return { id, place, ...still, radius: 0, spawnAtMs: 0, state: "active", touching: false };
}

/** Gives a marker its size in CSS pixels, which changes with the window. */
function scale(marker: Marker, radius: number, unit: number) {
  marker.previous = marker.position = times(marker.place, unit);
  marker.radius = radius * unit;
}
