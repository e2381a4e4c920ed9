import { useEffect, useEffectEvent } from "react";

/** A scenario file for a draft's test table. */
type Handed = { draftId: string; file: Blob };

// The test table may not be mounted yet when the playtest hands it a file, which then waits here.
let waiting: Handed | undefined;
const arrivals = new EventTarget();

export function handToTable(handed: Handed) {
  waiting = handed;
  arrivals.dispatchEvent(new Event("arrived"));
}

/** Calls back with each file that is handed to a draft's test table. */
export function useHandedFile(draftId: string, onFile: (file: Blob) => void) {
  const take = useEffectEvent(() => {
    const handed = waiting;
    waiting = undefined;
    if (handed?.draftId === draftId) onFile(handed.file);
  });
  useEffect(() => {
    const listener = () => take();
    take();
    arrivals.addEventListener("arrived", listener);
    return () => arrivals.removeEventListener("arrived", listener);
  }, []);
}
