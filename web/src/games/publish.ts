import { api, Failure, reply, result, type Wire } from "../api/client";
import { encodeDraft } from "./ruleFile";

export type Submission = {
  /** The draft to save over. Without one, a new draft is made. */
  draftId?: string;
  /** Its design is JSON already, as a RuleFile's is. */
  body: Wire["DraftForm"];
  cover?: File;
  listed: boolean;
};

/** Saves a draft with its cover, and publishes it. */
export async function publish({ draftId, body, cover, listed }: Submission) {
  const { id } = await (draftId
    ? save(draftId, body)
    : result(api.POST("/api/rules/drafts", { body, bodySerializer: encodeDraft })));
  const path = { id };
  try {
    // A picture is uploaded to a draft, which must therefore be saved first.
    if (cover) await save(id, { ...body, coverUrl: await upload(id, cover) });
    return await result(
      listed
        ? api.POST("/api/rules/drafts/{id}/submit-review", { params: { path } })
        : api.POST("/api/rules/drafts/{id}/publish", { params: { path, query: { unlist: true } } }),
    );
  } catch (error) {
    // The author still has the file, so a new draft that was refused would only be clutter.
    if (!draftId && error instanceof Failure && error.status >= 400 && error.status < 500) {
      await reply(api.DELETE("/api/rules/drafts/{id}", { params: { path } }));
    }
    throw error;
  }
}

function save(id: string, body: Wire["DraftForm"]) {
  return result(api.PUT("/api/rules/drafts/{id}", { params: { path: { id } }, body, bodySerializer: encodeDraft }));
}

async function upload(id: string, picture: File) {
  const form = new FormData();
  form.set("file", picture);
  const request = { params: { path: { id } }, body: { file: picture.name }, bodySerializer: () => form };
  return (await result(api.POST("/api/rules/drafts/{id}/images", request))).imageUrl;
}

/** A draft's rules, as a file named for the game. */
export async function fetchRuleFile({ id, name }: Wire["Draft"]) {
  const { text, extension } = await result(api.GET("/api/rules/drafts/{id}/file", { params: { path: { id } } }));
  return new File([text], `${name.replace(/[\\/:*?"<>|]/g, "-")}.${extension}`);
}
