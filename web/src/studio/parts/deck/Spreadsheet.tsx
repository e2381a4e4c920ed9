import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api, Failure, result, type Wire } from "../../../api/client";
import { download } from "../../../ui/download";
import { ErrorNotice } from "../../../ui/ErrorNotice";
import { reveal } from "../../../ui/reveal";
import { useTask } from "../../../ui/useTask";
import { checkRules } from "../../design";
import { Icon } from "../../Icon";
import { useStudio } from "../../useStudio";
import { FileButton } from "../controls";
import type { Group } from "../presets";
import { fromTable, toTable } from "./rows";

const mostBytes = 1 << 20;

/** The refusals that are named in the reader's language, ahead of the server's line and details. */
const causes = [
  "deck_not_unicode",
  "deck_not_csv",
  "deck_quotes",
  "deck_no_header",
  "deck_heading",
  "deck_no_heading",
  "deck_not_a_card",
  "deck_number",
  "deck_mixed",
  "deck_formula",
  "deck_copies",
  "deck_empty",
  "deck_too_many_cards",
  "deck_too_large",
] as const;

type ImportProps = { children: string; onImport: (cards: Group[]) => void };

/** Has the server read a CSV file, and says how it was understood. */
export function ImportButton({ children, onImport }: ImportProps) {
  const { t } = useTranslation();
  const { design, check } = useStudio();
  const task = useTask();
  const [table, setTable] = useState<Wire["Deck"]>();

  async function read(file: File) {
    setTable(undefined);
    if (file.size === 0 || file.size > mostBytes) throw new Failure(t("parts.fileSize"), 0, "");
    const request = { body: file.name, bodySerializer: () => file, headers: { "Content-Type": "text/csv" } };
    const table = await result(api.POST("/api/studio/deck/import", request));
    onImport(fromTable(table, design, check));
    setTable(table);
  }

  const cause = causes.find((reason) => task.error instanceof Failure && task.error.reason === reason);
  const count = table?.cards.reduce((sum, { copies }) => sum + copies, 0);
  const columns = table?.properties.map(({ name, kind }) => `${name} (${t(`parts.kind-${kind}`)})`).join(", ");
  return (
    <>
      <FileButton className="part-add" accept=".csv,.tsv,.txt,text/csv" onPick={(file) => task.run(() => read(file))}>
        <Icon name="upload" />
        {children}
      </FileButton>
      {cause && task.error instanceof Error ? (
        <p ref={reveal} role="alert" className="notice bad">
          <b>{t(`parts.${cause}`)}</b> <span lang="en">{task.error.message}</span>
        </p>
      ) : (
        <ErrorNotice error={task.error} />
      )}
      {table && (
        <p role="status" className="notice">
          {t("parts.imported", { count, columns })}
        </p>
      )}
    </>
  );
}

type Props = { zone: Wire["DesignZone"]; canExport: boolean; onImport: (cards: Group[]) => void };

/** Takes a deck to a spreadsheet, and brings it back. */
export function Spreadsheet({ zone, canExport, onImport }: Props) {
  const { t } = useTranslation();
  const { source } = useStudio();
  const task = useTask();

  async function save() {
    // The studio's own check may be an edit behind.
    const body = toTable(await checkRules(source), zone);
    download(`${zone.name}.csv`, (await result(api.POST("/api/studio/deck/export", { body }))).csv);
  }

  return (
    <div className="part-chips">
      <button type="button" disabled={!canExport || task.busy} onClick={() => task.run(save)}>
        {t("parts.export")}
      </button>
      <ImportButton onImport={onImport}>{t("parts.replaceFromFile")}</ImportButton>
      <ErrorNotice error={task.error} />
    </div>
  );
}
