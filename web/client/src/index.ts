export { Client, newId } from "./client.ts";
export { Failure, isUncertain, reply, resend, result } from "./request.ts";
export { LiveRoom, type RoomListener } from "./room.ts";
export type { Match, RoomState } from "./state.ts";
export type { Dismissal, LiveEvent, Wire } from "./wire.ts";
