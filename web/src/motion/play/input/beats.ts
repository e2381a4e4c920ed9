import { between } from "../geometry";
import { eachJoint, type Joints, type Pose } from "./joints";

/** Common frame rates are multiples of this, so their beats fall on frames. */
const beatsPerSecond = 15;

/** A frame this near to a beat counts as on it. Browsers round their clocks. */
const slackMs = 1;

/** A pose, and the time since the one before. That is 0 for the first of a run. */
export type Beat = Pose & { elapsedMs: number };

/**
 * Turns poses that come at any rate into poses on a steady beat. Games see only those, so the same movement scores
 * the same with a fast camera as with a slow one.
 */
export class Beats {
  #last?: Pose;
  #startMs = 0;
  #count = 0;

  /** Gives the beats that fall after the last pose, up to this one. */
  *upTo(pose: Pose): Generator<Beat> {
    const last = this.#last;
    this.#last = pose;
    if (!last) {
      this.#startMs = pose.capturedAtMs;
      this.#count = 0;
      yield { ...pose, elapsedMs: 0 };
      return;
    }
    while (this.#startMs + offsetMs(this.#count + 1) <= pose.capturedAtMs + slackMs) {
      const count = ++this.#count;
      const capturedAtMs = this.#startMs + offsetMs(count);
      const share = (capturedAtMs - last.capturedAtMs) / (pose.capturedAtMs - last.capturedAtMs);
      const joints = pose.capturedAtMs - capturedAtMs <= slackMs ? pose.joints : blend(last.joints, pose.joints, share);
      yield { capturedAtMs, people: pose.people, joints, elapsedMs: offsetMs(count) - offsetMs(count - 1) };
    }
  }

  /** Starts a new run at the next pose, so that nothing is made up for the time between. */
  restart() {
    this.#last = undefined;
  }
}

function offsetMs(count: number) {
  return Math.round((count * 1000) / beatsPerSecond);
}

function blend(from: Joints | undefined, to: Joints | undefined, share: number) {
  if (!from || !to) return undefined;
  return eachJoint((name) => ({
    ...between(from[name], to[name], share),
    confidence: Math.min(from[name].confidence, to[name].confidence),
  }));
}
