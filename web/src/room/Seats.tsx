import { useTranslation } from "react-i18next";
import { api, reply, serverUrl, type Wire } from "../api/client";
import { BotIcon } from "../bots/Strength";
import { useGlossary } from "../i18n/glossary";
import { ownOrShownName } from "../i18n/names";
import { ErrorNotice } from "../ui/ErrorNotice";
import { useTask } from "../ui/useTask";
import { isMember } from "./rooms";
import "./seats.css";

type Props = { room: Wire["Room"]; userId: string; onPerson?: (person: Wire["Player"]) => void };

/** A room's seats on a piece of felt, taken or free. */
export function Seats({ room, userId, onPerson }: Props) {
  const { t } = useTranslation();
  const glossary = useGlossary(room);
  const task = useTask();
  const free = Array.from({ length: room.playerCount }, (_, seat) => seat).slice(room.players.length);
  const waiting = room.status === "waiting";

  function notes({ id, bot, team, isReady, away, silenced }: Wire["RoomPlayer"]) {
    const readiness = waiting && t(isReady ? "room.ready" : "room.notReady");
    const standing = bot ? t(`bots.${bot}`) : id === room.hostId ? t("room.host") : readiness;
    return [standing, team && glossary.team(team), away && t("room.away"), silenced && t("chat.silenced")];
  }

  function control(player: Wire["RoomPlayer"], name: string) {
    const { id, bot } = player;
    if (!isMember(room, userId) || id === userId || (bot && !(waiting && userId === room.hostId))) return null;
    const label = t(bot ? "bots.remove" : "room.about", { name });
    const removeBot = () => reply(api.DELETE("/api/room/current/bots/{id}", { params: { path: { id } } }));
    return (
      <button
        type="button"
        aria-label={label}
        title={label}
        onClick={() => (bot ? task.run(removeBot) : onPerson?.(player))}
      >
        {bot ? "×" : "⋯"}
      </button>
    );
  }

  return (
    <>
      <ul className="places" aria-label={t("room.seats")}>
        {room.players.map((player) => {
          const name = ownOrShownName(player, userId);
          return (
            <li key={player.id} data-ready={(waiting && player.isReady) || undefined}>
              <Portrait player={player} />
              <bdi title={name}>{name}</bdi> <small>{notes(player).filter(Boolean).join(" · ")}</small>
              {control(player, name)}
            </li>
          );
        })}
        {free.map((seat) => (
          <li key={seat} className="vacant">
            <span className="portrait" />
            <small>{t("room.freeSeat")}</small>
          </li>
        ))}
      </ul>
      <ErrorNotice error={task.error} />
    </>
  );
}

function Portrait({ player: { bot, avatar, username } }: { player: Wire["Player"] }) {
  const [initial] = new Intl.Segmenter().segment(username);
  // The initial is drawn by the style sheet, so that it is no part of the seat's text.
  return (
    <span className="portrait" data-initial={bot || avatar ? undefined : initial?.segment} aria-hidden={!bot}>
      {bot ? <BotIcon /> : avatar && <img src={serverUrl(avatar).href} alt="" />}
    </span>
  );
}
