import { useState } from "react";
import { api, result, type Wire } from "../../../api/client";
import { download } from "../../../ui/download";
import { useTask } from "../../../ui/useTask";
import { useStudio } from "../../useStudio";
import { useHandedFile } from "../handover";
import { atEnd, newSeed, upTo } from "./session";
import type { Table } from "./useTable";

export type Scenarios = ReturnType<typeof useScenarios>;

/** Saves the run as a scenario file, and plays those of a file. */
export function useScenarios({ session, position, go }: Table) {
  const { draftId, saved, design } = useStudio();
  const params = { path: { id: draftId } };
  const [loaded, setLoaded] = useState<Wire["LoadedRun"] & { file: Blob; index: number }>();
  const { run: attempt, busy, error } = useTask();

  function load(file: Blob, index = 0) {
    attempt(async () => {
      // As bytes, since the server knows better than the browser how such a file was saved.
      const body = { file: await base64(file), index };
      await saved();
      const reply = await result(api.POST("/api/rules/drafts/{id}/test/load", { params, body }));
      const run = { ...reply.run, seed: newSeed() };
      setLoaded({ ...reply, run, file, index });
      go({ ...atEnd(run), paused: true });
    });
  }
  useHandedFile(draftId, load);

  async function save(name: string) {
    await saved();
    const body = { run: upTo(session.run, position), name };
    const { text } = await result(api.POST("/api/rules/drafts/{id}/test/save", { params, body }));
    download(`${name || design.name}.jsonl`, text);
  }

  return { load, save, loaded, busy, error, departure: loaded?.run === session.run ? loaded.departure : undefined };
}

function base64(file: Blob) {
  return new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^[^,]*,?/, ""));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}
