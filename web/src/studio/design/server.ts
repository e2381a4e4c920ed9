// What the studio asks the server about rules. None of it stores anything.
import { useEffect, useState } from "react";
import useSWRImmutable from "swr/immutable";
import { api, Failure, result } from "../../api/client";
import type { Builtin, Check, Graph, Source } from "./types";

/** What a WildCard export does not say itself. */
export type About = { name?: string; playerCount?: number };

export function checkRules(source: Source, more: About & { thorough?: boolean } = {}, signal?: AbortSignal) {
  return result(api.POST("/api/studio/check", { body: { source, ...more }, signal }));
}

export function toGraph(source: Source, about: About = {}, signal?: AbortSignal) {
  return result(api.POST("/api/studio/graph", { body: { source, ...about }, signal }));
}

export function toText(source: Source, about: About = {}, signal?: AbortSignal) {
  return result(api.POST("/api/studio/text", { body: { source, ...about }, signal }));
}

/** What some cards, by their positions in a check's, form in a family of combos. */
export function tryCombo(source: Source, family: string, cards: number[], signal?: AbortSignal) {
  return result(api.POST("/api/studio/combo", { body: { source, family, cards }, signal }));
}

const noBuiltins: Builtin[] = [];

/** The built-ins and declarations of the language; none until they have come. */
export function useBuiltins() {
  return useSWRImmutable("builtins", () => result(api.GET("/api/studio/builtins"))).data ?? noBuiltins;
}

/** Pauses, in milliseconds. Problems are due within 200 of an edit, and other set-ups can wait until typing stops. */
const pauses = { check: 40, thorough: 400, graph: 150, retry: 2000 };

/** The latest answer about a source. While it is stale, it is about an earlier one. */
export type Answer<Data> = { data?: Data; error?: unknown; stale: boolean };

type Ask<Data> = (source: Source, about: About, signal: AbortSignal) => AsyncIterable<Data>;

function pause(delay: number, signal: AbortSignal) {
  return new Promise<void>((resolve, reject) => {
    setTimeout(() => (signal.aborted ? reject(signal.reason) : resolve()), delay);
  });
}

/** Asks about each new source, and gives up on the one before. */
function useAnswer<Data>(ask: Ask<Data>, source: Source | undefined, { name, playerCount }: About): Answer<Data> {
  const [answer, setAnswer] = useState<{ source?: Source; data?: Data; error?: unknown }>({});
  useEffect(() => {
    const abort = new AbortController();
    const { signal } = abort;
    async function follow(source: Source) {
      try {
        for await (const data of ask(source, { name, playerCount }, signal)) {
          if (!signal.aborted) setAnswer({ source, data });
        }
      } catch (error) {
        if (signal.aborted) return;
        setAnswer((last) => ({ ...last, error }));
        const passing = error instanceof Failure && [0, 429, 503].includes(error.status);
        if (passing) setTimeout(() => signal.aborted || follow(source), pauses.retry);
      }
    }
    if (source !== undefined) void follow(source);
    return () => abort.abort();
  }, [ask, source, name, playerCount]);
  return { data: answer.data, error: answer.error, stale: answer.source !== source };
}

async function* checks(source: Source, about: About, signal: AbortSignal) {
  await pause(pauses.check, signal);
  const first = await checkRules(source, about, signal);
  yield first;
  if (first.complete) return;
  await pause(pauses.thorough, signal);
  yield await checkRules(source, { ...about, thorough: true }, signal);
}

async function* graphs(source: Source, about: About, signal: AbortSignal) {
  await pause(pauses.graph, signal);
  yield await toGraph(source, about, signal);
}

/** Checks rules as they change: for one set-up at once, and then for the others. A source is told apart by identity. */
export function useCheck(source: Source | undefined, about: About = {}): Answer<Check> {
  return useAnswer(checks, source, about);
}

/** Keeps a graph of rules as they change. It has no design while they cannot be read. */
export function useGraph(source: Source | undefined, about: About = {}): Answer<Graph> {
  return useAnswer(graphs, source, about);
}
