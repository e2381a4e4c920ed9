import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import type { Match, Wire } from "../api/client";
import { BotBadge } from "../bots/Strength";
import { useGlossary } from "../i18n/glossary";
import { listNames, ownOrShownName } from "../i18n/names";
import { RatingChange } from "../ranking/RatingChange";
import { Rematch } from "./Rematch";
import "./result.css";

type ResultProps = { match: Match; room: Wire["Room"]; userId: string; onLobby: () => void };

/** How a match ended, and what can be done next. A spectator gets only the first. */
export function Result({ match, room, userId, onLobby }: ResultProps) {
  const { t } = useTranslation();
  return (
    <section className="stack result" aria-label={t("result.title")}>
      <Standings
        {...match}
        scores={match.players.map(({ score }) => score)}
        places={match.players.map(({ place }) => place)}
      />
      {match.viewerId && <RatingChange sessionId={match.sessionId} />}
      {match.viewerId && <Rematch match={match} room={room} userId={userId} />}
      <div className="fields">
        {match.viewerId && (
          <Link href={`/history/${match.sessionId}`} className="button">
            {t("result.replay")}
          </Link>
        )}
        <button type="button" onClick={onLobby}>
          {t("result.toLobby")}
        </button>
      </div>
    </section>
  );
}

type Props = Pick<Wire["Record"], "players" | "scores" | "places" | "winnerIds"> & {
  ending?: Wire["Ending"];
  viewerId: string;
};

/** Who won and with what scores, or else why the match did not reach its end. */
export function Standings({ players, scores, places, winnerIds, ending, viewerId }: Props) {
  const { t } = useTranslation();
  const glossary = useGlossary();
  if (ending && ending.reason !== "completed") {
    return (
      <>
        <h2 className="verdict">{t(`result.${ending.reason}`)}</h2>
        <p className="typed">{ending.message}</p>
      </>
    );
  }

  const winners = players.filter(({ id }) => winnerIds.includes(id));
  const rows = players.map((player, seat) => ({ player, score: scores[seat], place: places[seat] ?? 0 }));
  const scored = scores.some((score) => score !== 0);
  function verdict() {
    if (players.length === 1 && scored) return t("result.scored", { score: scores[0] });
    if (winners.length === 0)
      return t(players.length > 1 && new Set(scores).size === 1 ? "result.draw" : "result.over");
    if (winnerIds.includes(viewerId)) return t("result.won");
    return t("result.wonBy", { count: winners.length, names: listNames(winners) });
  }

  return (
    <>
      <h2 className="verdict">{verdict()}</h2>
      <table className="standings">
        <thead>
          <tr>
            <th className="rank">{t("result.place")}</th>
            <th>{t("result.player")}</th>
            {scored && <th className="points">{t("result.score")}</th>}
          </tr>
        </thead>
        <tbody>
          {rows
            .toSorted((a, b) => a.place - b.place)
            .map(({ player, score, place }) => (
              <tr key={player.id}>
                <td>{place}</td>
                <td>
                  <bdi>{ownOrShownName(player, viewerId)}</bdi> {player.bot && <BotBadge strength={player.bot} />}{" "}
                  {player.team && <span className="badge">{glossary.team(player.team)}</span>}{" "}
                  {winnerIds.includes(player.id) && <span className="badge good">{t("result.winner")}</span>}
                </td>
                {scored && <td className="points">{score}</td>}
              </tr>
            ))}
        </tbody>
      </table>
    </>
  );
}
