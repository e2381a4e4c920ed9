import type { Config, Result } from "./config";
import type { Game } from "./games/game";
import { type Beat, Beats } from "./input/beats";
import { type Trouble, troubleWith } from "./input/framing";
import type { Joints, Pose } from "./input/joints";
import { Pace } from "./input/pace";
import { Motion } from "./input/signals";
import type { Viewport } from "./viewport";

/** Play is entered, and entered again, by way of framing and a countdown. Only the player ends the next two. */
export type Phase = "framing" | "countdown" | "playing" | "paused" | "tooSlow" | "over";

/** Trouble freezes the game at once, but is mentioned only if it lasts, and then until it has been gone as long. */
const mentionAfterMs = 400;

/** After this much trouble the player has lost their place, and is given a new baseline and a countdown. */
const reframeAfterMs = 1500;

/**
 * Runs one game on a stream of poses, and settles it once. The game's clock moves only from one good beat to the next,
 * never by the time of day, so lost time cannot be credited and drawing cannot change a score.
 */
export class Coordinator {
  phase: Phase = "framing";
  /** The good input that framing or the countdown has had so far. */
  phaseMs = 0;
  activeMs = 0;
  /** The trouble to tell the player of. */
  trouble?: Trouble;

  readonly #motion: Motion;
  readonly #beats = new Beats();
  #pace = new Pace();
  #newest?: { pose: Pose; arrivedAtMs: number };
  #waitingSinceMs?: number;
  /** When the last beat was captured, if it was good. */
  #goodAtMs?: number;
  #goodSinceMs = 0;
  #troubledSinceMs?: number;

  constructor(
    private readonly game: Game,
    private readonly config: Config,
    public viewport: Viewport,
    private readonly onSettled: (result: Result) => void,
  ) {
    this.#motion = new Motion(config);
  }

  /** Takes a pose as it arrives. One that is no newer than the last is a repeat, and is ignored. */
  observe(pose: Pose, nowMs: number) {
    const gapMs = this.#newest && pose.capturedAtMs - this.#newest.pose.capturedAtMs;
    if (gapMs !== undefined && gapMs <= 0) return;
    this.#newest = { pose, arrivedAtMs: nowMs };
    if (!this.#listening) return;

    const old = nowMs - pose.capturedAtMs > this.config.maxSnapshotAgeMs;
    const late = old || (gapMs ?? 0) > this.config.maxSampleGapMs;
    this.#pace.notePose(late, nowMs);
    if (late) this.#stall(nowMs);
    if (old) return;
    for (const beat of this.#beats.upTo(pose)) if (this.#listening) this.#take(beat);
  }

  /** Notices that poses have stopped coming. It may be called at any rate. */
  watch(nowMs: number) {
    this.#waitingSinceMs ??= nowMs;
    const silentMs = nowMs - (this.#newest?.arrivedAtMs ?? this.#waitingSinceMs);
    if (this.#listening && silentMs > this.config.maxSnapshotAgeMs) this.#stall(nowMs);
  }

  /** The game's clock as it will prove to be now, if input stays good. Drawing uses it to hide the model's delay. */
  clockAt(nowMs: number) {
    const leadMs = this.phase === "playing" && this.#goodAtMs !== undefined ? nowMs - this.#goodAtMs : 0;
    return this.activeMs + Math.min(leadMs, this.config.maxSnapshotAgeMs);
  }

  /** The pose to draw, unless it is out of date. */
  poseAt(nowMs: number) {
    return this.#newest && nowMs - this.#newest.arrivedAtMs <= reframeAfterMs ? this.#newest.pose : undefined;
  }

  /** Whether the world is moving. */
  get running() {
    return this.phase === "playing" && this.#goodAtMs !== undefined;
  }

  /** A wrist that moves only because the stage does must cut nothing. */
  resize(viewport: Viewport) {
    this.viewport = viewport;
    this.#freeze();
  }

  pause() {
    if (this.#listening) this.#enter("paused");
  }

  resume() {
    if (this.phase !== "paused" && this.phase !== "tooSlow") return;
    this.#pace = new Pace();
    this.#beats.restart();
    this.trouble = this.#troubledSinceMs = undefined;
    this.#enter("framing");
  }

  /** Ends the game as it stands. */
  finish() {
    if (this.phase === "over") return;
    this.#enter("over");
    const result = this.game.finish();
    this.game.dispose();
    this.onSettled(result);
  }

  get #listening() {
    return this.phase === "framing" || this.phase === "countdown" || this.phase === "playing";
  }

  #enter(phase: Phase) {
    this.phase = phase;
    this.phaseMs = 0;
    if (phase === "framing") this.#motion.reset();
    this.#freeze();
  }

  #freeze() {
    this.#goodAtMs = undefined;
    this.game.pause();
  }

  #stall(nowMs: number) {
    this.#beats.restart();
    const mentioned = this.trouble === "stale";
    this.#suffer("stale", nowMs);
    if (!mentioned && this.trouble === "stale") this.#pace.noteStall(nowMs);
    if (this.#pace.tooSlow) this.#enter("tooSlow");
  }

  #suffer(trouble: Trouble, atMs: number) {
    this.#freeze();
    this.#troubledSinceMs ??= atMs;
    this.#goodSinceMs = Infinity;
    const lastedMs = atMs - this.#troubledSinceMs;
    if (lastedMs >= mentionAfterMs) this.trouble = trouble;
    if (this.phase === "framing" || lastedMs >= reframeAfterMs) this.#enter("framing");
  }

  #take(beat: Beat) {
    const { capturedAtMs, joints } = beat;
    const trouble = troubleWith(beat, this.game.needs, this.config.minConfidence);
    if (trouble || !joints) return this.#suffer(trouble ?? "nobody", capturedAtMs);

    // Input that comes and goes is one long trouble, rather than many that are too short to mention.
    this.#goodSinceMs = Math.min(this.#goodSinceMs, capturedAtMs);
    if (capturedAtMs - this.#goodSinceMs >= mentionAfterMs) this.trouble = this.#troubledSinceMs = undefined;

    const elapsedMs = this.#goodAtMs === undefined ? 0 : beat.elapsedMs;
    this.phaseMs += elapsedMs;
    if (this.phase === "framing") {
      if (!this.#motion.calibrate(joints, this.viewport)) this.#enter("framing");
      else if (this.phaseMs >= this.config.calibrationMs) this.#enter("countdown");
    } else if (this.phase === "playing") {
      this.#play(joints, elapsedMs);
    } else if (this.phaseMs >= this.config.countdownMs) {
      this.#enter("playing");
      this.#play(joints, 0);
    }
    this.#goodAtMs = capturedAtMs;
  }

  #play(joints: Joints, elapsedMs: number) {
    const { viewport, activeMs: fromMs } = this;
    if (this.#goodAtMs === undefined) this.game.resume();
    this.activeMs = Math.min(fromMs + elapsedMs, this.config.durationMs);
    this.game.update({
      fromMs,
      toMs: this.activeMs,
      signals: this.#motion.read(joints, viewport, elapsedMs),
      viewport,
    });
    if (this.game.snapshot().over) this.finish();
  }
}
