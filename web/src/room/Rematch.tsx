import { useTranslation } from "react-i18next";
import { api, type Match, reply, type Wire } from "../api/client";
import { AddBots } from "../bots/AddBots";
import { ownOrShownName } from "../i18n/names";
import { TaskButton } from "../ui/TaskButton";
import { Settings } from "./Settings";

type Props = { match: Match; room: Wire["Room"]; userId: string };

/** The offer to play again, and who has taken it. */
export function Rematch({ match, room, userId }: Props) {
  const { t } = useTranslation();
  // The news that the room is waiting comes just after the match's end.
  const waiting = room.status === "waiting";
  const people = room.players.filter(({ bot }) => !bot);
  const agrees = ({ id, isReady, wish }: Wire["RoomPlayer"]) =>
    waiting && (id === room.hostId ? wish === "rematch" : isReady);
  const agreed = people.some((person) => person.id === userId && agrees(person));
  const missing = room.playerCount - room.players.length;
  const amended =
    room.playerCount !== match.players.length ||
    room.roundTime !== match.roundTime ||
    room.botTakeover !== match.botTakeover ||
    room.options.some(({ name, value }) => match.options[name] !== value);

  function answer() {
    if (agreed) return reply(api.POST("/api/room/current/ready", { body: { isReady: false } }));
    return reply(api.POST("/api/room/current/rematch", { body: { sessionId: match.sessionId } }));
  }

  return (
    <>
      {amended && (
        <>
          <p>{t("result.amended")}</p>
          <Settings room={room} />
        </>
      )}
      <TaskButton className={agreed ? undefined : "primary"} onClick={answer}>
        {t(agreed ? "result.withdraw" : "result.rematch")}
      </TaskButton>
      {people.length > 1 && people.some(agrees) && (
        <ul className="agreement" aria-label={t("result.agreement")} aria-live="polite">
          {people.map((person) => (
            <li key={person.id}>
              <bdi>{ownOrShownName(person, userId)}</bdi>{" "}
              <span className={agrees(person) ? "badge good" : "badge"}>
                {t(agrees(person) ? "result.agreed" : person.away ? "room.away" : "result.undecided")}
              </span>
            </li>
          ))}
        </ul>
      )}
      {missing > 0 && <p className="muted">{t("room.awaitingPlayers", { count: missing })}</p>}
      {agreed && <AddBots room={room} userId={userId} />}
    </>
  );
}
