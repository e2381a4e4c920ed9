import { useId, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Wire } from "../api/client";
import { useGlossary } from "../i18n/glossary";
import { Course } from "../ranking/Course";
import { Leaderboard } from "../ranking/Leaderboard";
import { Points } from "../ranking/Points";
import { Dialog } from "../ui/Dialog";
import "./statistics.css";

const few = 3;

/** A card for each game that the viewer has played, the latest first. */
export function Statistics({ games }: { games: Wire["GameStatistics"][] }) {
  const { t } = useTranslation();
  const [all, setAll] = useState(false);
  return (
    <section className="stack">
      <h2>{t("history.statistics")}</h2>
      <div className="careers">
        {games.slice(0, all ? undefined : few).map((game) => (
          <Career key={game.ruleId} game={game} />
        ))}
      </div>
      {!all && games.length > few && (
        <button type="button" className="quiet" onClick={() => setAll(true)}>
          {t("history.allStatistics", { games: games.length })}
        </button>
      )}
    </section>
  );
}

function Career({ game }: { game: Wire["GameStatistics"] }) {
  const { t, i18n } = useTranslation();
  const title = useGlossary(game).text(game.ruleName);
  const [comparing, setComparing] = useState(false);
  const heading = useId();
  const { played, won, drawn, meanScore, standing, course } = game;
  const lost = played - won - drawn;
  const figures = [
    [t("history.played"), played],
    [t("history.winRate"), played ? (won / played).toLocaleString(i18n.language, { style: "percent" }) : "–"],
    [t("history.meanScore"), meanScore?.toLocaleString(i18n.language, scoreFormat(meanScore)) ?? "–"],
    [t("history.streak"), game.streak],
  ];
  return (
    <article className="panel career" aria-labelledby={heading}>
      <header>
        <h3 id={heading}>
          <bdi>{title}</bdi>
        </h3>
        {standing?.rank && <span className="badge">{t("ranking.ranked", { rank: standing.rank })}</span>}
        {standing && (
          <p>
            <span className="unseen">{t("ranking.rating")} </span>
            <Points rating={standing} />
          </p>
        )}
      </header>
      {course ? <Course ratings={course} /> : <p className="muted career-unrated">{t("history.unrated")}</p>}
      <dl>
        {figures.map(([name, figure]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
      <footer>
        <div className="career-shares">
          <span style={{ flexGrow: won }} />
          <span style={{ flexGrow: drawn }} />
          <span style={{ flexGrow: lost }} />
        </div>
        <p className="muted">{t("history.tally", { won, drawn, lost })}</p>
        <button type="button" className="quiet" onClick={() => setComparing(true)}>
          {t("ranking.leaderboard")}
        </button>
      </footer>
      {comparing && (
        <Dialog title={title} onClose={() => setComparing(false)}>
          <Leaderboard gameId={game.ruleId} />
        </Dialog>
      )}
    </article>
  );
}

/** Keeps a score of any size to the few characters that there is room for. */
function scoreFormat(score: number): Intl.NumberFormatOptions {
  return { notation: Math.abs(score) < 10_000 ? "standard" : "compact", maximumSignificantDigits: 3 };
}
