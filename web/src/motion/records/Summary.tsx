import { useTranslation } from "react-i18next";
import type { Session } from "../api";
import { ModeArt } from "../ModeArt";
import { Figures } from "./Figures";
import { useFormats } from "./formats";
import { Outcome } from "./Outcome";
import "./records.css";
import "./report.css";

/** A panel with a settled session's outcome and counts. */
export function Summary({ session, previousBest }: { session: Session; previousBest?: number }) {
  const { t } = useTranslation();
  const { moment, duration, percent } = useFormats();
  const { mode, config, result } = session;
  if (!result) return null;
  const { ball, fruit, activeDurationMs: active } = result;
  const completed = result.status === "completed";
  return (
    <section className="panel stack motion-report">
      <ModeArt mode={mode} />
      <div className="row spread">
        <div>
          <h2>{t(`motion.modes.${mode}.name`)}</h2>
          <p className="muted">{moment(result.finishedAt)}</p>
        </div>
        <Outcome session={session} />
      </div>
      <p className="row">
        <span className={completed ? "badge good" : "badge"}>{t(`motion.${result.status}`)}</span>
        {completed && previousBest !== undefined && (result.score ?? 0) > previousBest && (
          <span className="badge good">{t("motion.report.newBest")}</span>
        )}
      </p>
      <Figures
        of={[
          [t("motion.report.targets"), ball && `${ball.targetsHit}/${config.ball?.targets}`],
          [t("motion.report.reachedEnd"), ball && t(ball.reachedEnd ? "table.yes" : "table.no")],
          [t("motion.report.collisions"), ball?.collisions],
          [t("motion.report.cut"), fruit?.cutCount],
          [t("motion.report.missed"), fruit?.missCount],
          [t("motion.report.combo"), fruit?.maxCombo],
          [t("motion.activeTime"), duration(active)],
          [t("motion.report.tracked"), active ? percent(result.trackingDurationMs / active) : undefined],
          [t("motion.report.previousBest"), previousBest],
        ]}
      />
    </section>
  );
}
