import { useId, useState } from "react";
import { useTranslation } from "react-i18next";
import useSWR from "swr";
import { useUser } from "../account/user";
import { api, result, type Wire } from "../api/client";
import { Loading } from "../ui/Loading";
import { Points } from "./Points";
import "./leaderboard.css";

const few = 10;
const many = 100;

/** A panel with a game's best players, and the viewer below them if they are not among them. */
export function Leaderboard({ gameId }: { gameId: string }) {
  const { t } = useTranslation();
  const heading = useId();
  const [limit, setLimit] = useState(few);
  const { data: board, error } = useSWR(
    ["leaderboard", gameId, limit],
    () => result(api.GET("/api/leaderboards/{id}", { params: { path: { id: gameId }, query: { limit } } })),
    { keepPreviousData: limit === many },
  );
  return (
    <section className="panel stack leaderboard" aria-labelledby={heading}>
      <h2 id={heading}>{t("ranking.leaderboard")}</h2>
      {board ? <Leaders {...board} /> : <Loading error={error} />}
      {limit === few && board?.leaders.length === few && (
        <button type="button" className="quiet" onClick={() => setLimit(many)}>
          {t("ranking.more")}
        </button>
      )}
    </section>
  );
}

function Leaders({ leaders, own, rankedAfter }: Wire["Leaderboard"]) {
  const { t } = useTranslation();
  const { data: user } = useUser();
  const below = own && user && !leaders.some(({ player }) => player.id === user.id) ? [{ ...own, player: user }] : [];
  const rows = [...leaders, ...below];
  if (rows.length === 0) return <p className="muted">{t("ranking.empty")}</p>;
  return (
    <>
      <table>
        <thead>
          <tr>
            <th scope="col">{t("ranking.rank")}</th>
            <th scope="col">{t("ranking.player")}</th>
            <th scope="col">{t("ranking.rating")}</th>
            <th scope="col">{t("ranking.matches")}</th>
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.player.id} aria-current={row.player.id === user?.id || undefined}>
              <td>
                <span className="leader-rank" data-rank={row.rank}>
                  {row.rank ?? "–"}
                </span>
              </td>
              <th scope="row">
                <bdi title={row.player.username}>{row.player.username}</bdi>
              </th>
              <td>
                <Points rating={row} />
              </td>
              <td>{row.matches}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {rows.some(({ provisional }) => provisional) && (
        <p className="muted">{t("ranking.aboutProvisional", { matches: rankedAfter })}</p>
      )}
    </>
  );
}
