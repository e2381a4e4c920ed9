import { store, stored, useStored } from "../ui/stored";
import type { Words } from "./wording";

/** A session that was started on this device, which alone has its token. */
export type Kept = { id: string; token: string; game: Words; players: string[]; madeAt: number };

const key = "twin-sessions";

const parse = (text: string): Kept[] => JSON.parse(text || "[]");

/** The sessions of this device, the latest first. None is dropped unasked, as a token cannot be had again. */
export function useKeptSessions() {
  return parse(useStored(key));
}

export function keep(session: Kept) {
  store(key, JSON.stringify([session, ...parse(stored(key))]));
}

export function forget(sessionId: string) {
  store(key, JSON.stringify(parse(stored(key)).filter(({ id }) => id !== sessionId)));
}
