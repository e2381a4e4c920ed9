import { useTranslation } from "react-i18next";
import { Dialog } from "../ui/Dialog";
import { ErrorNotice } from "../ui/ErrorNotice";
import { TaskButton } from "../ui/TaskButton";
import { useTask } from "../ui/useTask";
import { downloadRules, readRuleFile } from "./draft/ruleFile";
import type { Session } from "./draft/session";
import { graphOf, textOf } from "./draft/start";
import { formOf, sourceOf } from "./draft/work";
import { RuleFileInput } from "./RuleFileInput";

/** Takes the rules out as a file, or puts a file's in their place. In its own form, a draft needs no server to go out. */
export function Files({ session, onClose }: { session: Session; onClose: () => void }) {
  const { t } = useTranslation();
  const importing = useTask();
  const { history, draft } = session.read();
  const { name, source } = history.present;
  const form = formOf(source);
  const asText = async () => (form === "text" ? source : textOf(source, draft.playerCount));
  const asDesign = async () => (typeof source === "string" ? graphOf(source, name, draft.playerCount) : source);

  async function replace(file: File) {
    await session.replace(await sourceOf(await readRuleFile(file)), "import");
    onClose();
  }

  return (
    <Dialog title={t("studio.files")} onClose={onClose}>
      <h3>{t("studio.export")}</h3>
      <div className="fields">
        <TaskButton onClick={async () => downloadRules(name, await asText())}>{t("studio.exportText")}</TaskButton>
        <TaskButton onClick={async () => downloadRules(name, await asDesign())}>{t("studio.exportDesign")}</TaskButton>
        {form === "wildcard" && (
          <button type="button" onClick={() => downloadRules(name, source)}>
            {t("studio.exportWildCard")}
          </button>
        )}
      </div>
      <p className="muted">{t("studio.exportHint")}</p>
      <h3>{t("studio.replace")}</h3>
      <RuleFileInput disabled={importing.busy} onChosen={(file) => importing.run(() => replace(file))} />
      <p className="muted">{t("studio.replaceHint")}</p>
      <ErrorNotice error={importing.error} />
    </Dialog>
  );
}
