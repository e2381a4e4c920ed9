import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useLocation } from "wouter";
import { api, reply, type Wire } from "../api/client";
import { HowToPlay } from "../games/HowToPlay";
import { useGlossary } from "../i18n/glossary";
import { Translated } from "../i18n/Translated";
import { Table } from "../table/Table";
import { TakeBack } from "../takeback/TakeBack";
import { Dialog } from "../ui/Dialog";
import { Loading } from "../ui/Loading";
import { TaskButton } from "../ui/TaskButton";
import { Chat } from "./Chat";
import { Invite } from "./Invite";
import { Lobby } from "./Lobby";
import { Person } from "./Person";
import { Result } from "./Result";
import { mayLeave } from "./rooms";
import { Seats } from "./Seats";
import { RoomSettings } from "./Settings";
import { type Dismissal, useRoom } from "./useRoom";

type Props = {
  first: Wire["Room"];
  userId: string;
  onOutside: (reason?: Dismissal) => void;
  /** Given for a spectator, and called when they ask for a seat. */
  onSit?: () => void;
};

/** A room from the inside: its table while there is a match to look at, and otherwise its lobby. */
export function Room({ first, userId, onOutside, onSit }: Props) {
  const { t } = useTranslation();
  const [, navigate] = useLocation();
  const [{ room, match, chat, link }, dispatch] = useRoom(first, userId, onOutside);
  const title = useGlossary(room).text(room.ruleName);
  const [putAway, setPutAway] = useState<string>(); // the finished match that the user has left for the lobby
  const [dialog, setDialog] = useState<"room" | "rules">();
  const [person, setPerson] = useState<Pick<Wire["Player"], "id" | "username">>();
  const onMoved = (data: Wire["Snapshot"]) => dispatch({ type: "move.accepted", data, receivedAt: Date.now() });

  async function leave() {
    if (!onSit) {
      if (!(await mayLeave())) return;
      await reply(api.POST("/api/room/leave"));
    }
    navigate("/");
  }

  const talk = onSit ? undefined : (
    <Chat
      room={room}
      lines={chat}
      userId={userId}
      onPerson={setPerson}
      onSaid={(line) => dispatch({ type: "chat.sent", line })}
    />
  );
  const exit = <TaskButton onClick={leave}>{t(onSit ? "room.stopWatching" : "room.leave")}</TaskButton>;
  const opener = (what: "room" | "rules") => (
    <button type="button" onClick={() => setDialog(what)}>
      {what === "rules" ? t("games.howToPlay") : t("room.room")}
      {what === "room" && room.watching > 0 && ` · ${t("room.watching", { count: room.watching })}`}
    </button>
  );

  function screen() {
    if (match && match.sessionId !== putAway) {
      const tools = (
        <>
          <TakeBack match={match} onChanged={onMoved} />
          {opener("rules")}
          {opener("room")}
          {exit}
        </>
      );
      const overlay = match.ending && (
        <Result {...{ match, room, userId }} onLobby={() => setPutAway(match.sessionId)} />
      );
      return (
        <Translated sessionId={match.sessionId}>
          <Table {...{ match, onMoved, title, tools, overlay }} side={talk} />
        </Translated>
      );
    }
    return (
      <div className="stack">
        <div className="row lobby-head">
          <h1 className="grow">{title}</h1>
          {match && (
            <button type="button" onClick={() => setPutAway(undefined)}>
              {t("result.last")}
            </button>
          )}
          {exit}
        </div>
        {room.status === "waiting" && link !== "connecting" ? (
          <Lobby {...{ room, userId, onSit }} chat={talk} onPerson={setPerson} />
        ) : (
          <Loading />
        )}
      </div>
    );
  }

  return (
    <>
      {(link === "lost" || link === "crowded") && (
        <p role="status" className="connection">
          {t(`room.${link}`)}
        </p>
      )}
      {screen()}
      {dialog === "rules" && (
        <Dialog title={title} onClose={() => setDialog(undefined)}>
          <HowToPlay gameId={room.ruleId} open />
          <p className="muted loading unexplained">{t("room.unexplained")}</p>
        </Dialog>
      )}
      {dialog === "room" && (
        <Dialog title={t("room.room")} onClose={() => setDialog(undefined)}>
          <Seats room={room} userId={userId} onPerson={setPerson} />
          <RoomSettings room={room} userId={userId} />
          {room.spectators && <Invite room={room} />}
          {onSit && (
            <button type="button" onClick={onSit}>
              {t("room.sit")}
            </button>
          )}
        </Dialog>
      )}
      {person && <Person {...{ person, room, userId }} onClose={() => setPerson(undefined)} />}
    </>
  );
}
