import { useTranslation } from "react-i18next";
import { Icon } from "../Icon";
import { useStudio } from "../useStudio";
import type { Cursor } from "./useCursor";

/** The design's functions, main first, each with any sign of trouble or of play. */
export function Functions({ cursor, onAdd }: { cursor: Cursor; onAdd?: () => void }) {
  const { t } = useTranslation();
  const { design, problems, running, unreached } = useStudio();
  const flows = design.functions.toSorted((a, b) => Number(b.name === "main") - Number(a.name === "main"));
  return (
    <nav className="flow-functions" aria-label={t("flow.functions")}>
      <h2>{t("flow.functions")}</h2>
      <ul>
        {flows.map(({ name, note }) => {
          const errors = problems.filter(({ at, warning }) => at.flow === name && !warning).length;
          const idle = unreached.filter(({ flow, node }) => flow === name && node).length;
          const open = name === cursor.flow;
          return (
            <li key={name}>
              <button
                type="button"
                ref={open ? reveal : undefined}
                aria-current={open}
                title={note}
                onClick={() => cursor.open(name)}
              >
                <bdi>{name}</bdi>
                <Sign kind="running" label={running?.flow === name && t("flow.running")} />
                <Sign kind="errors" count={errors} label={errors > 0 && t("flow.errors", { count: errors })} />
                <Sign kind="idle" count={idle} label={idle > 0 && t("flow.idle", { count: idle })} />
              </button>
            </li>
          );
        })}
      </ul>
      {onAdd && (
        <button type="button" onClick={onAdd}>
          <Icon name="add" />
          {t("flow.addFunction")}
        </button>
      )}
    </nav>
  );
}

function Sign({ kind, count, label }: { kind: string; count?: number; label: string | false }) {
  if (!label) return null;
  return (
    <span className="flow-sign" data-kind={kind} role="img" aria-label={label} title={label}>
      {count}
    </span>
  );
}

function reveal(button: HTMLElement | null) {
  button?.scrollIntoView({ block: "nearest", inline: "nearest" });
}
