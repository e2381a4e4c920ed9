import type { Config } from "./config";
import type { Coordinator, Phase } from "./coordinator";
import type { Lesson, Snapshot } from "./games/game";
import type { Trouble } from "./input/framing";

/** What the page shows around the canvas. It changes far less often than the canvas does. */
export type Status = {
  phase: "asking" | "loading" | Phase;
  trouble?: Trouble;
  /** The share of calibration that is done. */
  calibrated?: number;
  countdown?: number;
  secondsLeft?: number;
  score?: number | null;
  combo?: number;
  lesson?: Lesson;
};

export function statusOf(
  { phase, phaseMs, activeMs, trouble }: Coordinator,
  snapshot: Snapshot,
  config: Config,
): Status {
  return {
    phase,
    trouble,
    calibrated: phase === "framing" ? phaseMs / config.calibrationMs : undefined,
    countdown: phase === "countdown" ? Math.ceil((config.countdownMs - phaseMs) / 1000) : undefined,
    secondsLeft: Math.ceil((config.durationMs - activeMs) / 1000),
    score: snapshot.score,
    combo: snapshot.combo,
    lesson: snapshot.lesson,
  };
}
