import { useEffect, useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import type { SWRConfiguration } from "swr";
import useSWRImmutable from "swr/immutable";
import { Client, Failure, result, serverUrl, type Wire } from "../api/client";
import type { Scene } from "../table/scene";
import { type LiveState, LiveTwin } from "./live";

export type Twin = ReturnType<typeof useTwin>;

/** Nobody stands by a big screen to reload it, so a read is tried until it succeeds, with no growing pauses. */
export const persistent: SWRConfiguration = {
  keepPreviousData: true,
  shouldRetryOnError: (error) => error instanceof Failure && [0, 429, 500, 503].includes(error.status),
  onErrorRetry: (_error, _key, _config, retry) => setTimeout(retry, 1_000 + Math.random() * 2_000),
};

/** A twin, kept up to date for as long as the page shows it. With the token it also delivers the outbox. */
export function useTwin(id: string, token?: string) {
  const { language } = useTranslation().i18n;
  const client = useMemo(() => new Client(serverUrl(""), token), [token]);
  const [state, setState] = useState<LiveState>({ link: "connecting" });
  const params = { path: { sessionId: id } };
  const { data: session, error } = useSWRImmutable(
    ["twin", id],
    () => result(client.api.GET("/api/twin/sessions/{sessionId}", { params })),
    persistent,
  );

  useEffect(() => {
    const live = new LiveTwin(client, id, setState);
    const listening = new AbortController();
    const { signal } = listening;
    let lock: Promise<WakeLockSentinel | undefined> | undefined;
    const release = () => lock?.then((held) => held?.release());
    const wake = () => {
      if (document.hidden) return;
      live.wake();
      // Minutes pass between moves on paper. Hiding the page ends the lock.
      release();
      lock = navigator.wakeLock?.request().catch(() => undefined);
    };
    document.addEventListener("visibilitychange", wake, { signal });
    addEventListener("online", wake, { signal });
    addEventListener("storage", () => live.deliver(), { signal });
    wake();
    return () => {
      listening.abort();
      live.close();
      release();
    };
  }, [client, id]);

  return {
    ...state,
    id,
    api: client.api,
    params,
    session,
    error: error as unknown,
    texts: session?.translations[language] ?? {},
    version: state.events?.length,
  };
}

/** What stands for a version in a cache. Its number alone could come again after the server is restored. */
export function versionKey({ id, events }: Twin, version: number) {
  return [id, version, events?.[version - 1]?.hash];
}

/** The table at a version. Until that has come, it is the one that was shown before. */
export function useTable(twin: Twin, version?: number) {
  const params = { ...twin.params, query: { version } };
  const { data: table, error } = useSWRImmutable(
    version === undefined ? null : ["twin table", ...versionKey(twin, version)],
    () => result(twin.api.GET("/api/twin/sessions/{sessionId}/table", { params })),
    persistent,
  );
  return { table, scene: table?.snapshot && sceneOf(table.snapshot), error: error as unknown };
}

/** A twin is not among the server's online matches, so its scene must not ask for one's history. */
function sceneOf(snapshot: Wire["Snapshot"]): Scene {
  return { ...snapshot, sessionId: undefined };
}
