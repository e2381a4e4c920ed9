export { Client, newId } from "./client.ts";
export { Failure, isUncertain, reply, resend, result } from "./request.ts";
export { LiveRoom, type RoomListener } from "./room.ts";
export type { Match, RoomState } from "./state.ts";
export type { Dismissal, LiveEvent, Wire } from "./wire.ts";
export { LiveWorld, type WorldLink } from "./world.ts";
export { type CommandArguments, type CommandName, type CommandResult, worldCommand } from "./worldCommand.ts";
export type { Status, WorldEvents, WorldMessages } from "./worldWire.ts";
