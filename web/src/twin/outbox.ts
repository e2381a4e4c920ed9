import { newId, type Wire } from "../api/client";
import { store, stored, useStored } from "../ui/stored";
import type { Words } from "./wording";

/** A command without its envelope, and what to call it. */
export type Entry = Pick<Wire["TwinMove"], "command" | "words">;

type Envelope = { protocolVersion: 1; sessionId: string; commandId: string; expectedVersion: number };

/** What the server has yet to answer, and the refusal that the facilitator has yet to read. */
export type Outbox = {
  waiting: { message: Envelope & Entry["command"]; words: Words }[];
  refused?: { what: Words; why: Words; dropped: Words[] };
};

export const mostWaiting = 16;

const keyOf = (sessionId: string) => `twin-outbox-${sessionId}`;
const parse = (text: string): Outbox => (text ? JSON.parse(text) : { waiting: [] });

// The stored outbox is the only copy, so a reload or a second tab carries on with the same commands and ids.
export const outboxOf = (sessionId: string) => parse(stored(keyOf(sessionId)));
export const useOutbox = (sessionId: string) => parse(useStored(keyOf(sessionId)));

function save(sessionId: string, outbox: Outbox) {
  store(keyOf(sessionId), JSON.stringify(outbox));
}

export function discardOutbox(sessionId: string) {
  localStorage.removeItem(keyOf(sessionId));
}

/**
 * Adds commands for the version that the facilitator is looking at or, if some are waiting, for the one that those will
 * produce. The caller sees to it that there is room.
 */
export function enqueue(sessionId: string, version: number, entries: Entry[]) {
  const { waiting } = outboxOf(sessionId);
  const last = waiting.at(-1)?.message.expectedVersion;
  const first = last === undefined ? version : last + 1;
  const added = entries.map(({ command, words }, i) => {
    const envelope: Envelope = { protocolVersion: 1, sessionId, commandId: newId(), expectedVersion: first + i };
    return { message: { ...envelope, ...command }, words };
  });
  save(sessionId, { waiting: [...waiting, ...added] });
}

/**
 * Takes the first command out, if this is the id that it has. A refusal takes all the others with it: they were entered
 * for a state that has not come about, and another device may have brought about a different one of the same version.
 */
export function settle(sessionId: string, commandId: string, refusal?: Words) {
  const [first, ...rest] = outboxOf(sessionId).waiting;
  if (first?.message.commandId !== commandId) return;
  const refused = refusal && { what: first.words, why: refusal, dropped: rest.map(({ words }) => words) };
  save(sessionId, { waiting: refused ? [] : rest, refused });
}

export function dismissRefusal(sessionId: string) {
  save(sessionId, { waiting: outboxOf(sessionId).waiting });
}
