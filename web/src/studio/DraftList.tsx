import { useId, useState } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import { api, reply, type Wire } from "../api/client";
import { isolated } from "../i18n/names";
import { Dialog } from "../ui/Dialog";
import { Field } from "../ui/Field";
import { Form } from "../ui/Form";
import { TaskButton } from "../ui/TaskButton";
import { forget } from "./draft/journal";
import { at, describeDraft, draftName } from "./draft/server";
import { clip, maxNameLength } from "./draft/work";
import { ago } from "./when";

const fewDrafts = 5;

type Props = { drafts: Wire["Draft"][]; onChanged: () => Promise<unknown> };

/** The user's drafts, the one last edited first. */
export function DraftList({ drafts, onChanged }: Props) {
  const { t } = useTranslation();
  const heading = useId();
  const [all, setAll] = useState(false);
  return (
    <section className="stack" aria-labelledby={heading}>
      <h2 id={heading}>{t("studio.drafts")}</h2>
      <ul className="panel list drafts">
        {drafts.slice(0, all ? undefined : fewDrafts).map((draft) => (
          <Row key={draft.id} draft={draft} onChanged={onChanged} />
        ))}
      </ul>
      {drafts.length > fewDrafts && (
        <button type="button" className="quiet show-more" aria-expanded={all} onClick={() => setAll(!all)}>
          {t(all ? "studio.showLess" : "studio.showAll")}
        </button>
      )}
    </section>
  );
}

function Row({ draft, onChanged }: { draft: Wire["Draft"]; onChanged: () => Promise<unknown> }) {
  const { t } = useTranslation();
  const [renaming, setRenaming] = useState(false);
  const { id, publishedRuleId } = draft;
  const name = draftName(draft);

  async function rename(name: string) {
    await describeDraft(id, { name });
    await onChanged();
    setRenaming(false);
  }

  async function copy() {
    const body = { name: clip(t("studio.copyName", { name })) };
    await reply(api.POST("/api/rules/drafts/{id}/copy", { ...at(id), body }));
    await onChanged();
  }

  async function discard() {
    const question = publishedRuleId ? "studio.confirmDeletePublished" : "studio.confirmDelete";
    if (!confirm(t(question, { name: isolated(name) }))) return;
    await reply(api.DELETE("/api/rules/drafts/{id}", at(id)));
    forget(id);
    await onChanged();
  }

  return (
    <li className="row" aria-label={name}>
      <div className="grow">
        <Link href={`/studio/${id}`} className="draft-name">
          <bdi>{name}</bdi>
        </Link>
        <p className="row muted">
          {t("studio.edited", { when: ago(draft.updatedAt) })}
          {publishedRuleId && (
            <Link href={`/games/${publishedRuleId}`} className={draft.status === "published" ? "badge good" : "badge"}>
              {t(draft.status === "published" ? "studio.published" : "studio.changedSince")}
            </Link>
          )}
        </p>
      </div>
      <div className="row">
        <button type="button" className="quiet" onClick={() => setRenaming(true)}>
          {t("studio.rename")}
        </button>
        <TaskButton className="quiet" onClick={copy}>
          {t("studio.copy")}
        </TaskButton>
        <TaskButton className="quiet" onClick={discard}>
          {t("studio.delete")}
        </TaskButton>
      </div>
      {renaming && (
        <Dialog title={t("studio.rename")} onClose={() => setRenaming(false)}>
          <Form submitLabel={t("studio.rename")} onSubmit={(field) => rename(field("name"))}>
            <Field
              name="name"
              label={t("publish.name")}
              dir="auto"
              maxLength={maxNameLength}
              defaultValue={name}
              required
            />
          </Form>
        </Dialog>
      )}
    </li>
  );
}
