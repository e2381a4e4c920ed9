import { useTranslation } from "react-i18next";
import type { Wire } from "../../../api/client";
import { useGlossary } from "../../../i18n/glossary";
import { tint } from "../../../table/felt/Token";
import { numbered } from "../../../table/Value";
import { useFigures } from "../../../ui/figures";
import { Histogram } from "../../../ui/Histogram";
import { PlaceButton } from "../PlaceButton";
import { Bars } from "./Bars";
import { Findings, standouts } from "./Findings";

type Props = { report: Wire["PlaytestReport"] };

const mostCards = 10;
const mostPlaces = 50;

/** One setup's games: what stands out, and then the figures. */
export function Report({ report }: Props) {
  const { t } = useTranslation();
  const { whole } = useFigures();
  const { games, faults, unreached = [] } = report;
  return (
    <>
      <h2>
        {t("testing.played", {
          count: games,
          games: whole(games),
          players: t("testing.playerCount", { count: report.seats.length }),
        })}
      </h2>
      {report.stopped && <p className="notice warning">{t("testing.stoppedEarly")}</p>}
      <Findings report={report} />
      {games > faults && <Figures report={report} />}
      {unreached.length > 0 && (
        <div className="never-reached">
          <h3>{t("testing.unreached")}</h3>
          <ul>
            {numbered(unreached.slice(0, mostPlaces)).map(([i, { at, source }]) => (
              <li key={i}>
                <PlaceButton at={at} /> {source && <code>{source}</code>}
              </li>
            ))}
          </ul>
        </div>
      )}
    </>
  );
}

function Figures({ report }: Props) {
  const { t } = useTranslation();
  const glossary = useGlossary();
  const { whole, decimal, score, percent, points } = useFigures();
  const { seats, teams, length, turns, leads } = report;
  const side = (i: number, kind: "seat" | "team") => ({
    label: t(`testing.${kind}`, { number: i + 1 }),
    tint: tint(i),
  });
  const wins = (teams ?? seats).map(({ winRate, winRateInterval }, i) => ({
    ...side(i, teams ? "team" : "seat"),
    ...winRateInterval,
    value: winRate,
  }));
  const draws = report.draws > 0 ? [{ label: t("testing.draws"), ...report.drawRate }] : [];
  const scores = seats.map((seat, i) => ({ ...side(i, "seat"), ...seat.meanScoreInterval, value: seat.meanScore }));
  const cards = standouts(report).map(({ name, effect }) => ({ label: glossary.text(name), ...effect }));
  return (
    <>
      <Bars title={t("testing.winRates")} rows={[...wins, ...draws]} write={percent} />
      <p className="muted">{t(report.faults > 0 ? "testing.intervalHintFaults" : "testing.intervalHint")}</p>
      {report.scored && (
        <Bars title={t(report.lowestScoreWins ? "testing.lowScores" : "testing.scores")} rows={scores} write={score} />
      )}
      <Histogram
        title={t("testing.length")}
        bins={length.bins}
        summary={t(length.least === length.most ? "testing.sameLength" : "testing.lengths", {
          median: whole(length.median),
          low: whole(length.p5),
          high: whole(length.p95),
        })}
      />
      {turns && (
        <Histogram
          title={t("testing.choices")}
          bins={turns.spread}
          summary={t("testing.choicesSummary", { median: whole(turns.median), forced: percent(turns.forced.value) })}
        />
      )}
      {cards.length > 0 && <Bars title={t("testing.cardEffects")} rows={cards.slice(0, mostCards)} write={points} />}
      {leads && leads.heldGames > 0 && (
        <p>{t("testing.leads", { changes: decimal(leads.changes.value), held: percent(leads.held.value) })}</p>
      )}
    </>
  );
}
