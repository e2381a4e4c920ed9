import { t } from "i18next";
import { api, result, type Wire } from "../../api/client";
import type { Shelf } from "./autosave";
import { encode, fingerprint, named, ownName, type Stored, sourceOf, type Work } from "./work";

/** The name of a draft that goes by the name in its rules. */
const untitled = "未命名规则";
/** A connection can die without saying so. */
const patienceMs = 30_000;
/** A browser sends only so much for a page that has closed. */
const keepaliveBytes = 60_000;

export function at(id: string) {
  return { params: { path: { id } } };
}

export function draftName({ name }: Wire["Draft"]) {
  return name === untitled ? t("studio.untitled") : name;
}

/** The text of one revision's file. */
export async function fetchFile(id: string, revision: number) {
  const params = { path: { id }, query: { revision } };
  return (await result(api.GET("/api/rules/drafts/{id}/file", { params, signal: AbortSignal.timeout(patienceMs) })))
    .text;
}

export async function fetchDraft(id: string): Promise<{ draft: Wire["Draft"]; stored: Stored }> {
  const signal = AbortSignal.timeout(patienceMs);
  const { design, ...draft } = await result(api.GET("/api/rules/drafts/{id}", { ...at(id), signal }));
  const text = typeof design === "string" ? design : await fetchFile(id, draft.revision);
  const source = await sourceOf(text);
  const work = named({ source }, (draft.name === untitled && ownName(source)) || draftName(draft));
  return { draft, stored: { revision: draft.revision, work, fingerprint: fingerprint(text) } };
}

/** The parts of a request that sends a source, which is JSON already. */
export function sending(source: Work["source"], rest: Omit<Wire["DraftForm"], "design">) {
  const text = JSON.stringify({ ...rest, design: 0 })
    .slice(0, -2)
    .concat(encode(source), "}");
  return {
    body: { design: null },
    bodySerializer: () => text,
    keepalive: new Blob([text]).size < keepaliveBytes,
    signal: AbortSignal.timeout(patienceMs),
  };
}

export function shelfOf(id: string): Shelf {
  return {
    async put({ work, base, details, replacing }) {
      const request = sending(work.source, { ...details, baseRevision: base, replacing });
      return (await result(api.PUT("/api/rules/drafts/{id}", { ...at(id), ...request }))).revision;
    },
    latest: async () => (await fetchDraft(id)).stored,
  };
}

export function describeDraft(id: string, body: Wire["DraftDetails"]) {
  return result(api.PUT("/api/rules/drafts/{id}/details", { ...at(id), body }));
}
