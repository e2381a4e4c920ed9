import { useTranslation } from "react-i18next";
import useSWR from "swr";
import { Link, useLocation } from "wouter";
import { api, result, type Wire } from "../../api/client";
import { Loading } from "../../ui/Loading";
import { TaskButton } from "../../ui/TaskButton";
import { motionApi } from "../api";
import { ModeArt } from "../ModeArt";
import { Saving } from "../SaveResult";
import { Figures } from "./Figures";
import { useFormats } from "./formats";
import { Outcome } from "./Outcome";
import { Stages } from "./Stages";
import "./report.css";

export function Report({ id }: { id: string }) {
  const { t } = useTranslation();
  const [, navigate] = useLocation();
  const params = { path: { id } };
  const { data, error, mutate } = useSWR(
    ["motion-report", id],
    () => result(api.GET("/api/motion/sessions/{id}/report", { params })),
    // Signing in clears every cache, which must not take away the form that is about to save.
    { keepPreviousData: true, dedupingInterval: 0 },
  );
  if (!data || error) return <Loading error={error} />;
  const { session, attempts } = data;

  async function remove() {
    if (!confirm(t("motion.report.confirmRemove"))) return;
    await result(motionApi.PUT("/api/motion/sessions/{id}/consent", { params, body: { save: false } }));
    navigate("/motion/history");
  }

  return (
    <div className="columns">
      <div className="stack">
        <Summary {...data} />
        <div className="row spread">
          <Link href={`/motion/play/${session.mode}`} className="button">
            {t("motion.report.again")}
          </Link>
          {session.savedToHistory && (
            <TaskButton className="quiet" onClick={remove}>
              {t("motion.report.remove")}
            </TaskButton>
          )}
        </div>
      </div>
      <div className="stack">
        <div className="panel stack">
          <Saving session={session} onSaved={(saved) => mutate({ ...data, session: saved })} />
        </div>
        {session.config.baduanjin && <Stages stages={session.config.baduanjin.stages} attempts={attempts} />}
      </div>
    </div>
  );
}

function Summary({ session, previousBest }: Wire["MotionReport"]) {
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
