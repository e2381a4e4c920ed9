import { useEffect, useReducer } from "react";
import { userChanged } from "../account/user";
import type { Wire } from "../api/client";
import { followRoom, type LiveEvent } from "../api/live";
import { isMember } from "./rooms";
import { reduce } from "./state";

export type Dismissal = Extract<LiveEvent, { type: "room.dismissed" }>["data"]["reason"];

/** Keeps a room up to date, and calls onOutside once the user is no longer in it as they were. */
export function useRoom(first: Wire["Room"], userId: string, onOutside: (reason?: Dismissal) => void) {
  const [state, dispatch] = useReducer(reduce, { room: first, chat: [], link: "connecting" });
  const seated = isMember(first, userId);

  useEffect(
    () =>
      followRoom(first.code, {
        onDrop: () => dispatch({ type: "link.dropped" }),
        onEvent(event) {
          dispatch({ ...event, receivedAt: Date.now() });
          if (event.type === "room.dismissed") onOutside(event.data.reason);
          // The user can sign out, or leave or join the room, in another tab.
          if (event.type === "error" && event.data.code === 401) userChanged();
          if (event.type === "error" && event.data.code === 403) onOutside();
          const told = event.type === "room.updated" || event.type === "room.snapshot";
          if (told && isMember(event.data.room, userId) !== seated) onOutside();
        },
      }),
    [first.code, userId, seated, onOutside],
  );

  return [state, dispatch] as const;
}
