import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import useSWR from "swr";
import { api, Failure, result, serverUrl, type Wire } from "../../api/client";
import { ErrorNotice } from "../../ui/ErrorNotice";
import { TaskButton } from "../../ui/TaskButton";
import { motionApi } from "../api";
import { useFormats } from "./formats";

/** Keeps a browser whose clock is ahead from asking without a pause whether an export has expired. */
const recheckMs = 5000;

/** Has the server make a CSV file of what a filter picks, and offers it for as long as it lasts. */
export function Export({ filter }: { filter: Wire["MotionFilter"] }) {
  const { t } = useTranslation();
  const { time } = useFormats();
  const [id, setId] = useState<string>();
  const { data: job, error } = useSWR(
    id ? (["motion-export", id] as const) : null,
    ([, id]) => result(api.GET("/api/motion/exports/{id}", { params: { path: { id } } })),
    { refreshInterval: nextLook, dedupingInterval: 0 },
  );
  const expired = error instanceof Failure && error.status === 404;
  useEffect(() => {
    if (expired) setId(undefined);
  }, [expired]);

  async function start() {
    setId((await result(motionApi.POST("/api/motion/exports", { body: filter }))).id);
  }

  const state = id && (job?.state ?? "pending");
  return (
    <>
      <TaskButton onClick={start} disabled={state === "pending"}>
        {t("motion.export.start")}
      </TaskButton>
      <div role="status" className="motion-export">
        {state === "pending" && <p className="muted">{t("motion.export.pending")}</p>}
        {state === "failed" && <p className="notice bad">{t("motion.export.failed")}</p>}
        {job?.state === "ready" && (
          <p className="notice row spread">
            {t("motion.export.ready", { count: job.rows, time: time(job.expiresAt) })}
            <a className="button primary" href={serverUrl(`/api/motion/exports/${job.id}/file`).href} download>
              {t("motion.export.download")}
            </a>
          </p>
        )}
      </div>
      {!expired && <ErrorNotice error={error} />}
    </>
  );
}

function nextLook(job?: Wire["MotionExport"]) {
  return job && job.state !== "pending" ? Math.max(job.expiresAt - Date.now(), recheckMs) : 400;
}
