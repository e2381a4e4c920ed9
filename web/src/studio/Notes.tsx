// The lines above a pane that say why it cannot be edited, and above all of them that something is not saved.
import { useTranslation } from "react-i18next";
import { useLocation } from "wouter";
import { Failure } from "../api/client";
import { useGlossary } from "../i18n/glossary";
import { Select } from "../ui/Field";
import { TaskButton } from "../ui/TaskButton";
import { downloadRules } from "./draft/ruleFile";
import type { Session, Snapshot } from "./draft/session";
import { startInOtherForm } from "./draft/start";
import type { Form } from "./draft/work";

type Props = { session: Session; snapshot: Snapshot };

const playerCounts = Array.from({ length: 11 }, (_, i) => i + 2);

/** Goes above the view of a draft in the form that it is not in. It is broken while the draft has no such form. */
export function ViewNote({ session, snapshot, form, broken }: Props & { form: Form; broken: boolean }) {
  const { t } = useTranslation();
  const [, navigate] = useLocation();
  const { draft, history } = snapshot;

  async function copy() {
    await session.saved();
    navigate(`/studio/${(await startInOtherForm(draft, history.present)).id}`);
  }

  if (broken) {
    return (
      <p className="editor-note notice warning">
        {t(form === "graph" ? "studio.viewUnprintable" : "studio.viewUnreadable")}
      </p>
    );
  }
  return (
    <div className="editor-note notice">
      <p>{t(`studio.viewOf_${form}`)}</p>
      {form === "wildcard" && (
        <Select
          label={t("games.playerCount")}
          value={draft.playerCount}
          onChange={(event) => session.describe({ playerCount: Number(event.target.value) })}
        >
          {playerCounts.map((count) => (
            <option key={count}>{count}</option>
          ))}
        </Select>
      )}
      <TaskButton onClick={copy}>{t(form === "graph" ? "studio.copyAsText" : "studio.copyAsGraph")}</TaskButton>
    </div>
  );
}

export function SaveAlarm({ session, snapshot: { save, history, atRisk } }: Props) {
  const { t } = useTranslation();
  const glossary = useGlossary();
  if (save.is !== "offline" && save.is !== "refused") return null;
  const { name, source } = history.present;
  const why = (error: unknown) =>
    error instanceof Failure ? glossary.refusal(error.reason, error.message) : String(error);
  return (
    <div role="alert" className={`editor-note notice ${save.is === "offline" && !atRisk ? "warning" : "bad"}`}>
      <p>
        {save.is === "refused"
          ? t("studio.refused", { why: why(save.error) })
          : t(atRisk ? "studio.offlineAtRisk" : "studio.offline")}
      </p>
      <button type="button" onClick={session.hurry}>
        {t("studio.tryAgain")}
      </button>
      <button type="button" onClick={() => downloadRules(name, source)}>
        {t("studio.downloadMine")}
      </button>
    </div>
  );
}
