import { t } from "i18next";
import useSWR from "swr";
import { api, Failure, reply, result, type Wire } from "../api/client";

/** The server keeps no list of the matches that a user has left, so this device remembers the latest. */
const storageKey = "left match";

/** Gets the room with a code or, by default, the user's own, which is null if they are in none or are a stranger. */
export async function fetchRoom(code?: string) {
  if (code) return (await result(api.GET("/api/room/invitation", { params: { query: { code } } }))).room;
  try {
    return await result(api.GET("/api/room/current"));
  } catch (error) {
    if (error instanceof Failure && error.status === 401) return null;
    throw error;
  }
}

export function isMember(room: Wire["Room"], userId: string) {
  return room.players.some(({ id }) => id === userId);
}

function hasCompany(room: Wire["Room"]) {
  return room.players.filter(({ bot }) => !bot).length > 1;
}

/** Leaving a room, if only by entering another, ends a match under way in it or gives a bot the seat. So we ask first. */
export async function mayLeave() {
  const room = await fetchRoom();
  return room?.status !== "playing" || confirmLeaving(room);
}

function confirmLeaving(room: Wire["Room"]) {
  if (room.status !== "playing") return confirm(t("room.confirmLeave"));
  if (!hasCompany(room)) return confirm(t("room.confirmEnd"));
  if (!room.botTakeover) return confirm(t("room.confirmAbandon"));
  localStorage.setItem(storageKey, room.gameSessionId ?? "");
  return confirm(t("room.confirmTakeover"));
}

/**
 * Leaves a match or other people, which "play now" and quick match will not do by themselves, unless the room is one to
 * keep. It gives false if the user would rather stay.
 */
export async function leaveCompany(keep?: (room: Wire["Room"]) => boolean) {
  const room = await fetchRoom();
  if (!room || keep?.(room) || (room.status !== "playing" && !hasCompany(room))) return true;
  if (!confirmLeaving(room)) return false;
  await reply(api.POST("/api/room/leave"));
  return true;
}

/** The id of the latest match that the user may have left to a bot. */
export function lastLeft() {
  return localStorage.getItem(storageKey) ?? undefined;
}

/** Gives a match if the user has left it, and a bot is still playing their seat. */
export function useLeftMatch(sessionId?: string) {
  const { data: match } = useSWR(sessionId ? ["left match", sessionId] : null, ([, sessionId]) =>
    result(api.GET("/api/games/{sessionId}", { params: { path: { sessionId } } })),
  );
  return match?.players.some(({ id, left, playedByBot }) => id === match.viewerId && left && playedByBot)
    ? match
    : undefined;
}
