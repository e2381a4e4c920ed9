// The ways to come by a new draft. Each makes a guest of a stranger.
import { t } from "i18next";
import { ensureUser } from "../../account/user";
import { api, Failure, result, type Wire } from "../../api/client";
import { stamp, toGraph, toText } from "../design";
import { readRuleFile } from "./ruleFile";
import { at, fetchFile, sending } from "./server";
import { clip, emptyDesign, formOf, named, ownName, sourceOf, type Work } from "./work";

async function create({ name, source }: Work, details: Wire["DraftDetails"] = {}) {
  await ensureUser();
  return result(api.POST("/api/rules/drafts", sending(source, { name: clip(name), ...details })));
}

export async function graphOf(text: string, name: string, playerCount?: number) {
  const { design, problems } = await toGraph(text, { name, playerCount });
  if (!design) throw new Failure(t("studio.viewUnreadable"), 422, "invalid_rules", problems);
  return named({ source: stamp(design) }, name).source;
}

export function startEmpty() {
  const name = t("studio.untitled");
  return create({ name, source: emptyDesign(name) });
}

export async function startFromTemplate({ text, introduction, introductionZh }: Wire["Template"], name: string) {
  await ensureUser();
  return create({ name, source: await graphOf(text, name) }, { introduction, introductionZh });
}

/** A file with mistakes is a draft like any other: the editor is where they are mended. */
export async function startFromFile(file: File) {
  const text = await readRuleFile(file);
  await ensureUser();
  const source = await sourceOf(text);
  const name = clip(ownName(source) ?? "") || file.name.replace(/\.[^.]*$/, "") || t("studio.untitled");
  // A WildCard export does not say how many play it.
  return create(named({ source }, name), { playerCount: formOf(source) === "wildcard" ? 2 : undefined });
}

/** A fork's first revision is the game's own source, whichever form it goes on in. */
export async function startFromGame(gameId: string, name: string, form: "graph" | "text") {
  await ensureUser();
  const draft = await result(api.POST("/api/rules/published/{id}/fork", { ...at(gameId), body: { name } }));
  const file = await fetchFile(draft.id, draft.revision);
  if (form === "text" && !file.trimStart().startsWith("{")) return draft;
  const graph = await graphOf(file, draft.name, draft.playerCount);
  const source = form === "graph" ? graph : await textOf(graph);
  return result(api.PUT("/api/rules/drafts/{id}", { ...at(draft.id), ...sending(source, {}) }));
}

export async function textOf(source: Work["source"], playerCount?: number) {
  const { text, problems } = await toText(source, { playerCount });
  if (!text) throw new Failure(t("studio.viewUnprintable"), 422, "invalid_rules", problems);
  return text;
}

/** Copies a draft, with its cover and how to play, into the other form: a graph as text, and all else as a graph. */
export async function startInOtherForm({ id, playerCount }: Wire["Draft"], { name, source }: Work) {
  const copy = clip(t("studio.copyName", { name }));
  const design = typeof source === "string" ? await graphOf(source, copy, playerCount) : await textOf(source);
  return result(api.POST("/api/rules/drafts/{id}/copy", { ...at(id), body: { name: copy, design } }));
}
