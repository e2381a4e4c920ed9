import { useEffect, useState } from "react";
import useSWR from "swr";
import { api, result, type Wire } from "../../../api/client";
import { useTask } from "../../../ui/useTask";
import { useStudio } from "../../useStudio";

export type Plan = Omit<Wire["PlaytestForm"], "draftId" | "ruleId">;

const pollEvery = 250;

function isOpen(job: Wire["Playtest"] | undefined) {
  return job?.status === "queued" || job?.status === "running";
}

// SWR starts its timer afresh whenever this is another function.
const refreshInterval = (job?: Wire["Playtest"]) => (!job || isOpen(job) ? pollEvery : 0);

function stop(id: string) {
  return result(api.POST("/api/playtests/{id}/cancel", { params: { path: { id } } }));
}

/** Runs playtests of the open draft, and follows the latest. */
export function useJob() {
  const { draftId, source, saved } = useStudio();
  const [started, setStarted] = useState<{ job: Wire["Playtest"]; plan: Plan; source: typeof source }>();
  const { run, ...task } = useTask();
  const id = started?.job.id;
  const polled = useSWR(
    id ? (["playtest", id] as const) : null,
    ([, id]) => result(api.GET("/api/playtests/{id}", { params: { path: { id } } })),
    { refreshInterval, dedupingInterval: 0, revalidateOnFocus: false, revalidateOnReconnect: false },
  );
  const job = polled.data ?? started?.job;
  const open = isOpen(job) && !polled.error;

  // A job that nobody will read would only keep others waiting.
  useEffect(() => () => void (id && stop(id).catch(() => {})), [id]);

  return {
    job,
    plan: started?.plan,
    working: task.busy || open,
    error: task.error ?? (isOpen(job) ? polled.error : undefined),
    /** Whether the rules have been edited since it started. */
    outdated: started !== undefined && started.source !== source,
    start: (plan: Plan) =>
      run(async () => {
        await saved();
        setStarted({ job: await result(api.POST("/api/playtests", { body: { ...plan, draftId } })), plan, source });
      }),
    cancel: open && id ? () => run(() => polled.mutate(stop(id), { revalidate: false })) : undefined,
  };
}
