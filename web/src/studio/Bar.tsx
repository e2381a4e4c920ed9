import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import type { Wire } from "../api/client";
import type { Session, Snapshot } from "./draft/session";
import { maxNameLength } from "./draft/work";
import { Icon } from "./Icon";

type Props = { session: Session; snapshot: Snapshot; draft: Wire["Draft"]; onDraft: (draft: Wire["Draft"]) => void };

export function Bar({ session, snapshot: { history, save } }: Props) {
  const { t } = useTranslation();
  const { name } = history.present;
  return (
    <div className="editor-bar">
      <h1 className="unseen">{name || t("studio.untitled")}</h1>
      <Link href="/studio" className="button tool" aria-label={t("studio.back")} title={t("studio.back")}>
        <Icon name="back" />
      </Link>
      <input
        className="editor-name"
        aria-label={t("publish.name")}
        placeholder={t("publish.name")}
        dir="auto"
        maxLength={maxNameLength}
        value={name}
        onChange={(event) => session.rename(event.target.value)}
      />
      <p className="editor-save" data-save={save.is}>
        {t(`studio.save_${save.is}`)}
      </p>
      <div className="editor-tools">
        <Tool icon="undo" label={t("studio.undo")} disabled={history.past.length === 0} onClick={session.undo} />
        <Tool icon="redo" label={t("studio.redo")} disabled={history.future.length === 0} onClick={session.redo} />
      </div>
    </div>
  );
}

type ToolProps = { icon: "undo" | "redo"; label: string; disabled: boolean; onClick: () => void };

/** It keeps the focus when there is nothing more for it to do, which a disabled button would drop. */
function Tool({ icon, label, disabled, onClick }: ToolProps) {
  return (
    <button type="button" className="tool" aria-label={label} title={label} aria-disabled={disabled} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}
