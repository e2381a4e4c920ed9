import { useId } from "react";
import { useTranslation } from "react-i18next";
import useSWR from "swr";
import { Link } from "wouter";
import { api, result, type Wire } from "../api/client";
import { useGlossary } from "../i18n/glossary";
import { Loading } from "../ui/Loading";
import "./openRooms.css";

/** The rooms that their hosts have listed, for one game or for all. */
export function OpenRooms({ gameId }: { gameId?: string }) {
  const { t } = useTranslation();
  const heading = useId();
  const { data: rooms, error } = useSWR(
    ["open rooms", gameId],
    ([, id]) =>
      result(id ? api.GET("/api/rules/published/{id}/rooms", { params: { path: { id } } }) : api.GET("/api/room/open")),
    { refreshInterval: 5_000 },
  );
  return (
    <section className="panel open-rooms" aria-labelledby={heading}>
      <h2 id={heading}>{t("room.openRooms")}</h2>
      {!rooms && <Loading error={error} />}
      {rooms?.length === 0 && <p className="muted">{t("room.noOpenRooms")}</p>}
      <ul className="list">
        {rooms?.map((room) => (
          <Entry key={room.id} room={room} named={!gameId} />
        ))}
      </ul>
    </section>
  );
}

function Entry({ room, named }: { room: Wire["OpenRoom"]; named: boolean }) {
  const { t } = useTranslation();
  const glossary = useGlossary(room);
  const about = useId();
  const { currentPlayers: taken, maxPlayers: seats } = room;
  const details = [
    room.status === "playing" ? t("room.underWay") : t("room.seatsTaken", { taken, seats }),
    room.roundTime > 0 && t("room.perMove", { count: room.roundTime }),
    room.hasPassword && t("room.locked"),
  ];
  return (
    <li className="row">
      <div className="grow" id={about}>
        <p>
          {named && <bdi className="game-name">{glossary.text(room.ruleName)}</bdi>} <bdi>{room.hostName}</bdi>
        </p>
        <p className="muted">{details.filter(Boolean).join(" · ")}</p>
      </div>
      {room.spectators && (
        <Link href={`/room/${room.code}`} state={{ watch: true }} className="button" aria-describedby={about}>
          {t("room.watch")}
        </Link>
      )}
      {room.status === "waiting" && taken < seats && (
        <Link href={`/room/${room.code}`} className="button primary" aria-describedby={about}>
          {t("room.join")}
        </Link>
      )}
    </li>
  );
}
