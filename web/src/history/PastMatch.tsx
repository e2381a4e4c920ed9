import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import type { Wire } from "../api/client";
import { BotBadge, strengths } from "../bots/Strength";
import { useGlossary } from "../i18n/glossary";
import { listNames } from "../i18n/names";
import { Gain, Points } from "../ranking/Points";

type Props = { match: Wire["PastMatch"]; onPick: (other: Wire["Player"]) => void };

/** One row of a history. Each other person in it is a button that picks them. */
export function PastMatch({ match: { record, playerId, outcome, rating }, onPick }: Props) {
  const { t, i18n } = useTranslation();
  const game = useGlossary(record).text(record.ruleName);
  const { players, places, scores } = record;
  const seat = players.findIndex(({ id }) => id === playerId);
  const others = players.toSpliced(seat, 1);
  const when = new Date(record.endedAt).toLocaleString(i18n.language, { dateStyle: "medium", timeStyle: "short" });
  const finished = outcome !== "forfeit" && outcome !== "unfinished";
  const facts = [
    finished && players.length > 2 && t("history.place", { place: places[seat], players: players.length }),
    finished && scores.some((score) => score !== 0) && t("history.score", { score: scores[seat] }),
    outcome === "unfinished" && rating && t("history.walkedOut"),
    when,
  ];
  return (
    <li className="past-match">
      <span className={`past-outcome ${outcome}`}>
        {t(`history.${outcome === "lose" && others.length === 0 ? "notWon" : outcome}`)}
      </span>
      <div className="past-about">
        <h3>
          <bdi>{game}</bdi>
        </h3>
        <p className="muted">{facts.filter(Boolean).join(" · ")}</p>
      </div>
      <Company others={others} onPick={onPick} />
      <p className="past-rating">
        {rating && (
          <>
            <span className="unseen">{t("ranking.rating")} </span>
            <Points rating={rating} /> <Gain gain={rating.gain} />
          </>
        )}
      </p>
      <Link href={`/history/${record.id}`} className="button">
        {t("history.replay")}
        <span className="unseen">{` ${game}, ${when}`}</span>
      </Link>
    </li>
  );
}

function Company({ others, onPick }: { others: Wire["Player"][] } & Pick<Props, "onPick">) {
  const { t } = useTranslation();
  return (
    <p className="past-company">
      {others.length === 0 && <span className="muted">{t("history.alone")}</span>}
      {others
        .filter(({ bot }) => !bot)
        .map((player) => (
          <button
            key={player.id}
            type="button"
            title={t("history.onlyWith", { name: listNames([player]) })}
            onClick={() => onPick(player)}
          >
            <bdi>{player.username}</bdi>
          </button>
        ))}
      {strengths.map((strength) => {
        const bots = others.filter(({ bot }) => bot === strength).length;
        return (
          bots > 0 && (
            <span key={strength} className="muted">
              <BotBadge strength={strength} />
              {bots > 1 && ` ×${bots}`}
            </span>
          )
        );
      })}
    </p>
  );
}
