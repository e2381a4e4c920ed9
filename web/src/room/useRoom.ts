import { useEffect, useRef, useState } from "react";
import { userChanged } from "../account/user";
import { keepAwake } from "../api/awake";
import { client, type Dismissal, type LiveRoom, type RoomState, type Wire } from "../api/client";

import { isMember } from "./rooms";

export type { Dismissal };

type Reply =
  | { type: "move.accepted"; data: Wire["Snapshot"]; receivedAt?: number }
  | { type: "chat.sent"; line: Wire["ChatLine"] };

const retryAfter = 2_000;

/** Keeps a room up to date, and calls onOutside once the user is no longer in it as they were. */
export function useRoom(first: Wire["Room"], userId: string, onOutside: (reason?: Dismissal) => void) {
  const [state, setState] = useState<RoomState>({ chat: [], link: "connecting" });
  const live = useRef<LiveRoom>(undefined);
  const seated = isMember(first, userId);

  useEffect(() => {
    const room = client.follow(first.code, {
      onChange(state) {
        setState(state);
        // The user can sign in or out, or leave or join the room, in another tab. If this page stays, they are back.
        if (state.refusal) setTimeout(() => room.wake(), retryAfter);
      },
      onEvent(event) {
        if (event.type === "room.dismissed") onOutside(event.data.reason);
        if (event.type === "error" && event.data.code === 401) userChanged();
        if (event.type === "error" && event.data.code === 403) onOutside();
        const told = event.type === "room.updated" || event.type === "room.snapshot";
        if (told && isMember(event.data.room, userId) !== seated) onOutside();
      },
    });
    live.current = room;
    const stop = keepAwake(room);
    return () => {
      stop();
      room.close();
    };
  }, [first.code, userId, seated, onOutside]);

  function accept(reply: Reply) {
    if (reply.type === "chat.sent") live.current?.acceptLine(reply.line);
    else live.current?.accept(reply.data);
  }

  return [{ ...state, room: state.room ?? first }, accept] as const;
}
