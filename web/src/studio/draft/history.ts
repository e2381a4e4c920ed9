/** A value with the ones before it, and those that have been undone. */
export type History<T> = { past: T[]; present: T; future: T[]; run?: { key: string; at: number } };

const depth = 300;
/** The pause after which typing starts a new step. */
const pauseMs = 1500;

export function begin<T>(present: T): History<T> {
  return { past: [], present, future: [] };
}

/** Adds a step, or extends the last one if it had the same key a moment ago. */
export function record<T>(history: History<T>, present: T, key?: string, at = performance.now()): History<T> {
  const continues = key !== undefined && history.run?.key === key && at - history.run.at < pauseMs;
  const past = continues ? history.past : [...history.past.slice(1 - depth), history.present];
  return { past, present, future: [], run: key === undefined ? undefined : { key, at } };
}

export function undo<T>(history: History<T>): History<T> {
  const present = history.past.at(-1);
  if (present === undefined) return history;
  return { past: history.past.slice(0, -1), present, future: [...history.future, history.present] };
}

export function redo<T>(history: History<T>): History<T> {
  const present = history.future.at(-1);
  if (present === undefined) return history;
  return { past: [...history.past, history.present], present, future: history.future.slice(0, -1) };
}
