import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { api, reply, type Wire } from "../api/client";
import { AddBots } from "../bots/AddBots";
import { HowToPlay } from "../games/HowToPlay";
import { listNames } from "../i18n/names";
import { TaskButton } from "../ui/TaskButton";
import { Invite } from "./Invite";
import { Seats } from "./Seats";
import { RoomSettings } from "./Settings";

type Props = {
  room: Wire["Room"];
  userId: string;
  chat: ReactNode;
  onPerson: (person: Wire["Player"]) => void;
  /** Given for a spectator. */
  onSit?: () => void;
};

/** A room between matches. What its buttons change comes back as an event, as it does for everyone else. */
export function Lobby({ room, userId, chat, onPerson, onSit }: Props) {
  const { t } = useTranslation();
  const missing = room.playerCount - room.players.length;
  const unready = room.players.filter(({ isReady }) => !isReady);
  const ready = !unready.some(({ id }) => id === userId);

  function awaited() {
    if (missing > 0) return t("room.awaitingPlayers", { count: missing });
    return unready.length > 0 ? t("room.awaitingReady", { names: listNames(unready) }) : t("room.awaitingStart");
  }

  function action() {
    if (onSit) {
      return (
        <button type="button" className="primary" disabled={missing === 0} onClick={onSit}>
          {t("room.sit")}
        </button>
      );
    }
    if (userId !== room.hostId) {
      return (
        <TaskButton
          className={ready ? undefined : "primary"}
          onClick={() => reply(api.POST("/api/room/current/ready", { body: { isReady: !ready } }))}
        >
          {t(ready ? "room.unready" : "room.getReady")}
        </TaskButton>
      );
    }
    const complete = missing === 0 && unready.length === 0;
    if (room.startsItself && !complete) return null;
    return (
      <TaskButton className="primary" disabled={!complete} onClick={() => reply(api.POST("/api/room/current/start"))}>
        {t("room.start")}
      </TaskButton>
    );
  }

  return (
    <div className="lobby">
      <section className="panel stack lobby-players" aria-label={t("room.players")}>
        <Seats room={room} userId={userId} onPerson={onPerson} />
        <p role="status" className="awaited">
          {awaited()} {room.startsItself && t("room.startsItself")}{" "}
          {room.watching > 0 && <span className="badge">{t("room.watching", { count: room.watching })}</span>}
        </p>
        {!onSit && <AddBots room={room} userId={userId} />}
        {action()}
      </section>
      <div className="stack lobby-side">
        <div className="panel">
          <Invite room={room} />
        </div>
        {chat && <div className="panel lobby-chat">{chat}</div>}
      </div>
      <div className="stack">
        <div className="panel">
          <RoomSettings room={room} userId={userId} />
        </div>
        <HowToPlay gameId={room.ruleId} />
      </div>
    </div>
  );
}
