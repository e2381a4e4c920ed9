import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import type { Session, Snapshot } from "./draft/session";
import { maxNameLength } from "./draft/work";
import { Files } from "./Files";
import { Icon } from "./Icon";
import { Publish } from "./Publish";
import { Revisions } from "./Revisions";

type Props = { session: Session; snapshot: Snapshot; onStep: (way: "undo" | "redo") => void };
type Opened = "revisions" | "files" | "publish";

export function Bar({ session, snapshot: { history, draft, save }, onStep }: Props) {
  const { t } = useTranslation();
  const [opened, setOpened] = useState<Opened>();
  const dialog = { session, onClose: () => setOpened(undefined) };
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
        <Tool
          icon="undo"
          label={t("studio.undo")}
          disabled={history.past.length === 0}
          onClick={() => onStep("undo")}
        />
        <Tool
          icon="redo"
          label={t("studio.redo")}
          disabled={history.future.length === 0}
          onClick={() => onStep("redo")}
        />
        {(["revisions", "files"] as const).map((tool) => (
          <button key={tool} type="button" className="tool" onClick={() => setOpened(tool)}>
            <Icon name={tool} />
            <span>{t(`studio.${tool}`)}</span>
          </button>
        ))}
      </div>
      <button type="button" className="primary" onClick={() => setOpened("publish")}>
        {t("studio.publish")}
      </button>
      {opened === "revisions" && <Revisions {...dialog} />}
      {opened === "files" && <Files {...dialog} />}
      {opened === "publish" && <Publish {...dialog} draft={draft} />}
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
