import { useTranslation } from "react-i18next";
import { api, result, serverUrl, type Wire } from "../api/client";
import { ErrorNotice } from "../ui/ErrorNotice";
import { Field, TextArea } from "../ui/Field";
import { useTask } from "../ui/useTask";
import { at } from "./draft/server";
import type { Session } from "./draft/session";
import { useStudio } from "./useStudio";

type Props = { session: Session; draft: Wire["Draft"] };

const maxCoverBytes = 4 << 20;

/** What players see of a game before they play it. It is saved as it is typed, like the rest of the draft. */
export function Showcase({ session, draft }: Props) {
  const { t } = useTranslation();
  const { design } = useStudio();
  const prose = (field: "description" | "introduction" | "introductionZh") => ({
    value: draft[field],
    // The server refuses control characters, which come along unseen with pasted text.
    onChange: ({ target }: { target: HTMLTextAreaElement }) =>
      session.describe({ [field]: target.value.replace(/[^\P{Cc}\t\n]/gu, "") }),
  });
  return (
    <div className="showcase">
      <div className="stack">
        <CoverField session={session} draft={draft} />
        <TextArea
          label={t("studio.description")}
          hint={t("studio.descriptionHint")}
          placeholder={design.description}
          rows={2}
          maxLength={2000}
          {...prose("description")}
        />
      </div>
      <div className="stack">
        <TextArea label={t("studio.howToPlayEn")} lang="en" rows={5} maxLength={20_000} {...prose("introduction")} />
        <TextArea
          label={t("studio.howToPlayZh")}
          hint={t("studio.howToPlayHint")}
          lang="zh-Hans"
          rows={5}
          maxLength={20_000}
          {...prose("introductionZh")}
        />
        <label className="tick muted">
          <input
            type="checkbox"
            checked={draft.markdown}
            onChange={(event) => session.describe({ markdown: event.target.checked })}
          />
          {t("studio.markdown")}
        </label>
      </div>
    </div>
  );
}

function CoverField({ session, draft: { id, coverUrl } }: Props) {
  const { t } = useTranslation();
  const task = useTask();

  async function upload(file: File) {
    if (file.size > maxCoverBytes) throw new Error(t("studio.coverTooLarge"));
    const form = new FormData();
    form.set("file", file);
    const request = { ...at(id), body: { file: file.name }, bodySerializer: () => form };
    session.describe({ coverUrl: (await result(api.POST("/api/rules/drafts/{id}/images", request))).imageUrl });
  }

  return (
    <>
      {coverUrl ? (
        <div className="showcase-cover">
          <img src={serverUrl(coverUrl).href} alt={t("studio.coverPreview")} />
          <button type="button" className="quiet" onClick={() => session.describe({ coverUrl: "" })}>
            {t("studio.removeCover")}
          </button>
        </div>
      ) : (
        <Field
          label={t("studio.cover")}
          hint={t("studio.coverHint")}
          type="file"
          accept="image/png,image/jpeg,image/webp"
          disabled={task.busy}
          onChange={({ currentTarget: input }) => {
            const file = input.files?.[0];
            input.value = "";
            if (file) task.run(() => session.awaiting(upload(file)));
          }}
        />
      )}
      <ErrorNotice error={task.error} />
    </>
  );
}
