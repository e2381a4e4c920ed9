import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api, result } from "../../../api/client";
import { CardFace } from "../../../table/CardFace";
import { ErrorNotice } from "../../../ui/ErrorNotice";
import { useTask } from "../../../ui/useTask";
import { useStudio } from "../../useStudio";
import { IconButton } from "../controls";
import { mapped, patched } from "../naming/expressions";
import { Remove } from "../Part";
import type { Group } from "../presets";
import { type PartProps, usePart } from "../usePart";
import { AddProperty } from "./AddProperty";
import { Cell } from "./Cell";
import { type Column, cellOf, columnsOf, type Run, withCell } from "./rows";

type Props = PartProps<"zones"> & {
  rows: { group: Group; index: number }[];
  runs: Run[];
  /** The first row in sight. */
  page: number;
  onPage: (first: number) => void;
};

const faceColumns = (["title", "text", "picture"] as const).map((name) => ({ name, kind: "text" as const }));
const pageSize = 30;

/** Cards that are declared one by one, a row for each. */
export function CardTable({ rows, runs, page, onPage, ...props }: Props) {
  const { t } = useTranslation();
  const { draftId, change, problems } = useStudio();
  const { cards = [] } = props.part;
  const edit = usePart("zones", props);
  const upload = useTask();
  // A column stays while all of its cells are blank, though the design then has no trace of it.
  const [kept, keep] = useState<Column[]>([]);
  const groups = rows.map(({ group }) => group);
  const isCustom = groups.some((group) => !cellOf(group, "rank"));
  const columns = columnsOf(groups, [...(isCustom ? faceColumns : []), ...kept]);
  const lastPage = Math.floor((rows.length - 1) / pageSize) * pageSize;
  const first = Math.min(page, lastPage);
  const headingOf = (name: string) => {
    const face = faceColumns.find((column) => column.name === name);
    return face ? t(`parts.role-${face.name}`) : name;
  };

  function setRow(index: number, row: Group, key: string) {
    keep(columns);
    edit.set({ cards: cards.with(index, row) }, `${index}.${key}`);
  }

  async function setArt(row: Group, column: Column, file: File) {
    const form = new FormData();
    form.set("file", file);
    const request = { params: { path: { id: draftId } }, body: { file: file.name }, bodySerializer: () => form };
    const { imageUrl } = await result(api.POST("/api/rules/drafts/{id}/images", request));
    // The design may have been edited while the file was on its way.
    change((design) => {
      const withArt = (group: Group) => (group.at === row.at ? withCell(group, column, imageUrl) : group);
      const zones = mapped(design.zones, (zone) => patched(zone, { cards: mapped(zone.cards, withArt) }));
      return patched(design, { zones });
    });
  }

  function removeColumn(column: Column) {
    keep(columns.filter((other) => other !== column));
    edit.set({ cards: cards.map((group) => (groups.includes(group) ? withCell(group, column, "") : group)) });
  }

  return (
    <div className="part-inner">
      <div className="part-table">
        <table aria-label={t("parts.singleCards")}>
          <thead>
            <tr>
              <th scope="col">
                <span className="unseen">{t("parts.preview")}</span>
              </th>
              {columns.map((column) => (
                <th key={column.name} scope="col">
                  <bdi>{headingOf(column.name)}</bdi>
                  {!faceColumns.some(({ name }) => name === column.name) && (
                    <Remove
                      name={column.name}
                      subject={{ name: column.name, owner: "card" }}
                      onRemove={() => removeColumn(column)}
                    />
                  )}
                </th>
              ))}
              <th scope="col">{t("parts.copies")}</th>
              <td />
            </tr>
          </thead>
          <tbody>
            {rows.slice(first, first + pageSize).map(({ group, index }, i) => {
              const face = runs.find(({ card }) => card.group === index)?.card;
              const number = first + i + 1;
              const labelOf = (column: string) => t("parts.cell", { column, number });
              const isFaulty = problems.some(({ at }) => at.flow === `${edit.path}.cards.${index}`);
              return (
                <tr key={index} data-faulty={isFaulty || undefined}>
                  <td>{face && <CardFace face={face} />}</td>
                  {columns.map((column) => (
                    <td key={column.name}>
                      <Cell
                        column={column}
                        label={labelOf(headingOf(column.name))}
                        text={cellOf(group, column.name)}
                        onChange={(text) => setRow(index, withCell(group, column, text), column.name)}
                        onArt={(file) => upload.run(() => setArt(group, column, file))}
                      />
                    </td>
                  ))}
                  <td>
                    <input
                      className="short"
                      inputMode="numeric"
                      placeholder="1"
                      aria-label={labelOf(t("parts.copies"))}
                      value={group.copies ?? ""}
                      onChange={(e) => setRow(index, { ...group, copies: e.target.value || undefined }, "copies")}
                    />
                  </td>
                  <td>
                    <IconButton
                      icon="copy"
                      label={t("parts.duplicateCard", { number })}
                      onClick={() => edit.set({ cards: cards.toSpliced(index, 0, group) })}
                    />
                    <IconButton
                      icon="delete"
                      label={t("parts.deleteCard", { number })}
                      onClick={() => edit.set({ cards: cards.toSpliced(index, 1) })}
                    />
                  </td>
                </tr>
              );
            })}
          </tbody>
        </table>
      </div>
      <ErrorNotice error={upload.error} />
      <div className="row spread">
        <AddProperty taken={columns.map(({ name }) => name)} onAdd={(column) => keep([...columns, column])} />
        {lastPage > 0 && (
          <div className="row">
            <IconButton
              icon="earlier"
              label={t("parts.earlierCards")}
              disabled={first === 0}
              onClick={() => onPage(first - pageSize)}
            />
            {t("parts.page", { from: first + 1, to: Math.min(first + pageSize, rows.length), all: rows.length })}
            <IconButton
              icon="later"
              label={t("parts.laterCards")}
              disabled={first === lastPage}
              onClick={() => onPage(first + pageSize)}
            />
          </div>
        )}
      </div>
    </div>
  );
}
