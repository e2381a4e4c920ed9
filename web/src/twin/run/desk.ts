import type { Wire } from "../../api/client";
import type { Scene } from "../../table/scene";
import { useTask } from "../../ui/useTask";
import { type Entry, enqueue, type Outbox } from "../outbox";
import type { Twin } from "../useTwin";

export type Desk = NonNullable<ReturnType<typeof useDesk>>;

/** All that the facilitator works with, once it has come. */
export function useDesk(twin: Twin, outbox: Outbox, table?: Wire["TwinTable"], scene?: Scene) {
  const { run, error } = useTask();
  if (!twin.session || !table) return undefined;
  return {
    twin,
    session: twin.session,
    outbox,
    table,
    scene,
    boards: scene?.boards ?? [],
    /** Whether the table shows all that is known, with nothing on its way. */
    settled: outbox.waiting.length === 0 && table.version === twin.version,
    /** Enters commands for a version: the one that the facilitator saw when deciding on them. */
    enter: (version: number, ...entries: Entry[]) => run(async () => enqueue(twin.id, version, entries)),
    /** Why the last of those could not be stored. */
    error,
  };
}
