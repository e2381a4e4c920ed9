import { useTranslation } from "react-i18next";
import useSWR from "swr";
import { Link } from "wouter";
import { api, result } from "../api/client";
import { Loading } from "../ui/Loading";
import { Matches } from "./Matches";
import { Statistics } from "./Statistics";
import "./history.css";

export function HistoryPage() {
  const { t } = useTranslation();
  const { data: games, error } = useSWR("statistics", () => result(api.GET("/api/statistics")));
  if (!games) return <Loading error={error} />;
  return (
    <div className="stack history-page">
      <h1>{t("history.title")}</h1>
      {games.length === 0 ? (
        <div className="panel stack history-empty">
          <p>{t("history.empty")}</p>
          <Link href="/" className="button primary">
            {t("history.findGame")}
          </Link>
        </div>
      ) : (
        <>
          <Statistics games={games} />
          <Matches games={games} />
        </>
      )}
    </div>
  );
}
