import { useTranslation } from "react-i18next";
import useSWR from "swr";
import { Link, useLocation } from "wouter";
import { api, result } from "../../api/client";
import { Loading } from "../../ui/Loading";
import { TaskButton } from "../../ui/TaskButton";
import { motionApi } from "../api";
import { Saving } from "../SaveResult";
import { Stages } from "./Stages";
import { Summary } from "./Summary";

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
  if (!data) return <Loading error={error} />;
  const { session, attempts } = data;

  async function remove() {
    if (!confirm(t("motion.report.confirmRemove"))) return;
    await result(motionApi.PUT("/api/motion/sessions/{id}/consent", { params, body: { save: false } }));
    mutate(undefined, { revalidate: false });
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
