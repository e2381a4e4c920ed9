import { useState } from "react";
import { useTranslation } from "react-i18next";
import useSWR from "swr";
import { api, result, type Wire } from "../../api/client";
import { Loading } from "../../ui/Loading";
import { ModeArt } from "../ModeArt";
import { DayPlot, noonOf } from "./DayPlot";
import { Figures } from "./Figures";
import { useFormats } from "./formats";
import { NoResults } from "./Member";
import { lastDays, Period, type Range } from "./Period";

export function Statistics() {
  const [query, setRange] = useState(lastDays(30));
  const { data, error } = useSWR(
    ["motion-stats", query],
    () => result(api.GET("/api/motion/stats", { params: { query } })),
    { keepPreviousData: true, dedupingInterval: 0 },
  );
  return (
    <>
      <div className="motion-filters">
        <Period range={query} onChange={setRange} />
      </div>
      {error || !data ? (
        <Loading error={error} />
      ) : data.modes.length === 0 ? (
        <NoResults />
      ) : (
        data.modes.map((stats) => <ModeStatistics key={stats.mode} stats={stats} range={data} />)
      )}
    </>
  );
}

type Tally = Omit<Wire["MotionDay"], "start">;

function ModeStatistics({ stats, range }: { stats: Wire["MotionModeStats"]; range: Range }) {
  const { t } = useTranslation();
  const { number, duration, day: date } = useFormats();
  const name = t(`motion.modes.${stats.mode}.name`);
  const score = (value?: number) => (value === undefined ? "–" : number(value));
  const scored = stats.bestScore !== undefined;
  const columns = Object.entries({
    [t("motion.stats.sessions")]: (tally: Tally) => number(tally.sessions),
    [t("motion.stats.completed")]: (tally: Tally) => number(tally.completed),
    [t("motion.activeTime")]: (tally: Tally) => duration(tally.activeDurationMs),
    ...(scored && {
      [t("motion.stats.best")]: (tally: Tally) => score(tally.bestScore),
      [t("motion.stats.mean")]: (tally: Tally) => score(tally.meanScore),
    }),
  });
  const days = stats.days.map(({ start, bestScore, meanScore, activeDurationMs }) =>
    scored ? { start, bar: bestScore ?? 0, dot: meanScore } : { start, bar: activeDurationMs / 60_000 },
  );
  return (
    <section className="panel motion-statistics" aria-label={name}>
      <div className="stack">
        <h2 className="motion-named">
          <ModeArt mode={stats.mode} />
          {name}
        </h2>
        <Figures of={columns.map(([heading, write]) => [heading, write(stats)])} />
      </div>
      <DayPlot
        range={range}
        days={days}
        bars={t(scored ? "motion.stats.bestByDay" : "motion.stats.minutesByDay")}
        dots={scored ? t("motion.stats.mean") : undefined}
      />
      <details>
        <summary>{t("motion.stats.asTable")}</summary>
        <table className="motion-table">
          <thead>
            <tr>
              <th scope="col">{t("motion.stats.day")}</th>
              {columns.map(([heading]) => (
                <th key={heading} scope="col">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {stats.days.toReversed().map((day) => (
              <tr key={day.start}>
                <th scope="row">{date(noonOf(day.start))}</th>
                {columns.map(([heading, write]) => (
                  <td key={heading}>{write(day)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </details>
    </section>
  );
}
