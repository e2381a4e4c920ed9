import type { components } from "#schema";

/** The wire's shapes by name, as in `Wire["Room"]`. */
export type Wire = components["schemas"];

/** Why the server has ended a subscription to a room. */
export type Dismissal = "left" | "removed" | "closed" | "no_spectators" | "seated";

/** What a room's subscriber is sent. OpenAPI does not describe sockets, so the envelopes are written out here. */
export type LiveEvent =
  | { type: "room.snapshot"; data: { room: Wire["Room"]; game: Wire["Snapshot"] | null; chat: Wire["ChatLine"][] } }
  | { type: "room.updated"; data: { room: Wire["Room"] } }
  | { type: "room.dismissed"; data: { code: string; reason: Dismissal } }
  | { type: "chat.said"; data: { code: string; line: Wire["ChatLine"] } }
  | { type: "game.started" | "game.updated"; data: Wire["Snapshot"] }
  | { type: "game.changed"; data: Wire["Changes"] }
  | { type: "game.action_rejected"; data: { sessionId: string; actionId: string; reason: string; message: string } }
  | { type: "error"; data: { code: number; message: string } };
