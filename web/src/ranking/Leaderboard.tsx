import { useId, useState } from "react";
import { useTranslation } from "react-i18next";
import useSWR from "swr";
import { api, result, type Wire } from "../api/client";
import { Loading } from "../ui/Loading";
import { LeaderTable } from "./LeaderTable";
import { Points } from "./Points";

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
  if (leaders.length === 0) return <p className="muted">{t("ranking.empty")}</p>;
  return (
    <>
      <LeaderTable<Wire["Standing"]>
        leaders={leaders}
        own={own}
        columns={[
          [t("ranking.rating"), (standing) => <Points key="points" rating={standing} />],
          [t("ranking.matches"), ({ matches }) => matches],
        ]}
      />
      {[...leaders, own].some((standing) => standing?.provisional) && (
        <p className="muted">{t("ranking.aboutProvisional", { matches: rankedAfter })}</p>
      )}
    </>
  );
}
