import { useEffect, useReducer } from "react";
import { useTranslation } from "react-i18next";
import useSWR from "swr";
import { useLocation } from "wouter";
import { userChanged } from "../account/user";
import { api, reply, type Wire } from "../api/client";
import { followRoom } from "../api/live";
import { HowToPlay } from "../games/HowToPlay";
import { useGlossary } from "../i18n/glossary";
import { Translated } from "../i18n/Translated";
import { Table } from "../table/Table";
import { Loading } from "../ui/Loading";
import { TaskButton } from "../ui/TaskButton";
import { Invitation } from "./Invitation";
import { Lobby } from "./Lobby";
import { Result } from "./Result";
import { fetchRoom, mayLeave } from "./rooms";
import { reduce } from "./state";

/** The page behind a room's link: an invitation for outsiders, and for members the room itself. */
export function RoomPage({ code, userId }: { code: string; userId: string }) {
  const { data: room, error, mutate } = useSWR(["room", code], () => fetchRoom(code));
  if (!room || error?.status === 404) return <Loading error={error} />;
  if (!isMember(room, userId)) return <Invitation room={room} onJoined={mutate} />;
  return <Room first={room} userId={userId} onOutside={mutate} />;
}

function isMember(room: Wire["Room"], userId: string) {
  return room.players.some((player) => player.id === userId);
}

type Props = { first: Wire["Room"]; userId: string; onOutside: () => void };

function Room({ first, userId, onOutside }: Props) {
  const { t } = useTranslation();
  const glossary = useGlossary(first);
  const [, navigate] = useLocation();
  const [{ room, match, link }, dispatch] = useReducer(reduce, { room: first, link: "connecting" });

  useEffect(
    () =>
      followRoom(room.code, {
        onDrop: () => dispatch({ type: "link.dropped" }),
        onEvent(event) {
          dispatch({ ...event, receivedAt: Date.now() });
          // The user can sign out, or leave the room, in another tab.
          if (event.type === "error" && event.data.code === 401) userChanged();
          if (event.type === "error" && event.data.code === 403) onOutside();
          if (event.type === "room.updated" && !isMember(event.data.room, userId)) onOutside();
        },
      }),
    [room.code, userId, onOutside],
  );

  async function leave() {
    if (!(await mayLeave())) return;
    await reply(api.POST("/api/room/leave"));
    navigate("/");
  }

  return (
    <div className="stack">
      {(link === "lost" || link === "crowded") && (
        <p role="status" className="connection">
          {t(`room.${link}`)}
        </p>
      )}
      <div className="row spread">
        <h1 className="grow">{glossary.text(room.ruleName)}</h1>
        <TaskButton className="quiet" onClick={leave}>
          {t("room.leave")}
        </TaskButton>
      </div>
      <Translated sessionId={match?.sessionId}>
        {(!match || match.ending) && (
          <div className="columns">
            {match && <Result match={match} />}
            {room.status === "waiting" && link !== "connecting" ? <Lobby room={room} userId={userId} /> : <Loading />}
          </div>
        )}
        {match && (
          <Table match={match} onMoved={(data) => dispatch({ type: "move.accepted", data, receivedAt: Date.now() })} />
        )}
      </Translated>
      <HowToPlay gameId={room.ruleId} />
    </div>
  );
}
