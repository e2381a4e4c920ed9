import { useCallback, useState } from "react";
import { useTranslation } from "react-i18next";
import useSWR from "swr";
import { api, result } from "../api/client";
import { DeadEnd } from "../ui/DeadEnd";
import { Loading } from "../ui/Loading";
import { Invitation } from "./Invitation";
import { Room } from "./Room";
import { isMember } from "./rooms";
import type { Dismissal } from "./useRoom";
import "./room.css";

/** The page behind a room's link: the room for its members and spectators, and an invitation for everyone else. */
export function RoomPage({ code, userId }: { code: string; userId: string }) {
  const { t } = useTranslation();
  const { data, error, mutate } = useSWR(
    ["invitation", code],
    () => result(api.GET("/api/room/invitation", { params: { query: { code } } })),
    // Only outsiders poll, so that a seat that comes free is offered.
    {
      dedupingInterval: 0,
      refreshInterval: (now) => (now && !now.spectator && !isMember(now.room, userId) ? 5_000 : 0),
    },
  );
  const [atDoor, setAtDoor] = useState<Dismissal | "to sit">();
  const lookAgain = useCallback(
    (reason?: Dismissal) => {
      setAtDoor(reason === "no_spectators" ? reason : undefined);
      mutate();
    },
    [mutate],
  );

  async function entered() {
    await mutate();
    setAtDoor(undefined);
  }

  if (error?.status === 404) return <DeadEnd title={t("room.unknown")} />;
  if (!data) return <Loading error={error} />;
  const { room, removed, spectator } = data;
  if (removed) return <DeadEnd title={t("room.removed")} />;
  if (isMember(room, userId)) return <Room key="member" first={room} userId={userId} onOutside={lookAgain} />;
  if (spectator && !atDoor) {
    return (
      <Room key="spectator" first={room} userId={userId} onOutside={lookAgain} onSit={() => setAtDoor("to sit")} />
    );
  }
  return <Invitation room={room} stranger={!userId} dismissed={atDoor === "no_spectators"} onEntered={entered} />;
}
