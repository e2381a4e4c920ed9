import { advance, type Position } from "./changes.ts";
import { Failure } from "./request.ts";
import type { LiveEvent, Wire } from "./wire.ts";

/** A snapshot, with how far the server's clock was ahead of ours when it came. */
export type Match = Position & { clockOffset: number };

export type RoomState = {
  /** Missing until the first connection is made. */
  room?: Wire["Room"];
  /** The room's latest match, running or finished, if the user has a seat in it or is watching. */
  match?: Match;
  chat: Wire["ChatLine"][];
  /** While it is lost, or crowded out by the user's other connections, it is being made again. Once refused, it is not. */
  link: "connecting" | "live" | "lost" | "crowded" | "refused";
  /** Its reason is signed_out, not_member or a Dismissal. */
  refusal?: Failure;
};

export const unknown: RoomState = { chat: [], link: "connecting" };

export type Change =
  | (LiveEvent & { receivedAt: number })
  | { type: "move.accepted"; data: Wire["Snapshot"]; receivedAt: number }
  | { type: "chat.sent"; line: Wire["ChatLine"] }
  | { type: "link.dropped" };

export function reduce(state: RoomState, change: Change): RoomState {
  switch (change.type) {
    case "room.snapshot": {
      const { room, game, chat } = change.data;
      const match = game ? latest(state.match, game, change.receivedAt) : undefined;
      return { room, match, chat: merged(state.chat, chat), link: "live" };
    }
    case "chat.said":
      return { ...state, chat: merged(state.chat, [change.data.line]) };
    case "chat.sent":
      return { ...state, chat: merged(state.chat, [change.line]) };
    case "room.updated":
      return { ...state, room: change.data.room };
    case "game.started":
    case "game.updated":
      return { ...state, match: latest(state.match, change.data, change.receivedAt) };
    case "game.changed": {
      const { match } = state;
      // A reply may have brought this move already, and a new connection's snapshot is about to.
      if (match?.sessionId !== change.data.sessionId || match.version + 1 !== change.data.version) return state;
      return { ...state, match: latest(match, advance(match, change.data), change.receivedAt) };
    }
    case "move.accepted":
      // A reply can be so late that the next match has begun.
      if (change.data.sessionId !== state.match?.sessionId) return state;
      return { ...state, match: latest(state.match, change.data, change.receivedAt) };
    case "room.dismissed": {
      const { reason } = change.data;
      // A spectator who takes a seat starts afresh, as a member.
      if (reason === "seated") return { ...unknown, room: state.room };
      return refused(state, new Failure("You are no longer in this room.", 403, reason));
    }
    case "error": {
      const { code, message } = change.data;
      if (code === 401) return refused(state, new Failure(message, code, "signed_out"));
      if (code === 403) return refused(state, new Failure(message, code, "not_member"));
      return code === 429 ? { ...state, link: "crowded", refusal: undefined } : state;
    }
    case "link.dropped":
      return state.link === "crowded" || state.link === "lost" ? state : { ...state, link: "lost", refusal: undefined };
    default:
      return state;
  }
}

function refused(state: RoomState, refusal: Failure): RoomState {
  return { ...state, link: "refused", refusal };
}

/** Replies and events travel apart, so a snapshot can come after a newer one. */
function latest(known: Match | undefined, snapshot: Position, receivedAt: number): Match {
  if (known?.sessionId === snapshot.sessionId && known.viewerId === snapshot.viewerId) {
    const progress = snapshot.version - known.version || snapshot.serverTime - known.serverTime;
    if (known.ending || (progress < 0 && !snapshot.ending)) return known;
  }
  return { ...snapshot, clockOffset: snapshot.serverTime - receivedAt };
}

const mostLines = 100;

/** A line can come as a reply, as an event and in a snapshot, and two said at once can come in either order. */
function merged(known: Wire["ChatLine"][], lines: Wire["ChatLine"][]) {
  const byNumber = new Map([...known, ...lines].map((line) => [line.number, line]));
  return [...byNumber.values()].toSorted((a, b) => a.number - b.number).slice(-mostLines);
}
