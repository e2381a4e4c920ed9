import { type CSSProperties, useSyncExternalStore } from "react";
import type { Scene } from "./scene";

const urgentSeconds = 10;

/** A hidden tab's timers are held back, so its waking counts as a tick. */
export function everyTick(tick: () => void) {
  const timer = setInterval(tick, 250);
  document.addEventListener("visibilitychange", tick);
  return () => {
    clearInterval(timer);
    document.removeEventListener("visibilitychange", tick);
  };
}

type Props = { prompt: Scene["prompts"][number]; scene: Scene };

/** The time left for a prompt, if it has a limit. */
export function Countdown({ prompt: { deadlineAt, timer }, scene }: Props) {
  return deadlineAt ? <Clock until={deadlineAt - (scene.clockOffset ?? 0)} allowed={timer} /> : null;
}

/** It is read off this device's clock, so late ticks cannot make it wrong. */
function Clock({ until, allowed }: { until: number; allowed?: number }) {
  const seconds = useSyncExternalStore(everyTick, () => Math.max(Math.ceil((until - Date.now()) / 1000), 0));
  return (
    <span
      role="timer"
      className={seconds <= urgentSeconds ? "countdown urgent" : "countdown"}
      style={{ "--left": allowed ? seconds / allowed : 1 } as CSSProperties}
    >
      {clockFace(seconds)}
    </span>
  );
}

export function clockFace(seconds: number) {
  const minutes = Math.floor(seconds / 60);
  const sixtieths = (n: number) => String(n % 60).padStart(2, "0");
  return `${minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${sixtieths(minutes)}`}:${sixtieths(seconds)}`;
}
