import type { CSSProperties } from "react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Expression } from "../fields/Expression";
import { useStudio } from "../useStudio";
import { Choice, NameField, Tick } from "./controls";
import { readList, writeList } from "./literals";
import { Part } from "./Part";
import { type PartProps, usePart } from "./usePart";
import { ValueList } from "./ValueList";

export function Board(props: PartProps<"boards">) {
  const { t } = useTranslation();
  const { check } = useStudio();
  const { part } = props;
  const edit = usePart("boards", props);
  // A board with no rows is a track, but not while their number is being typed.
  const [rowsCleared, setRowsCleared] = useState(false);
  const names = readList(part.columns)?.texts;
  const shape: keyof typeof shapes = part.rows || rowsCleared ? "grid" : names ? "named" : "track";
  const cells = Object.values(check?.types ?? {}).find(
    ({ kind, name }) => kind === "cell" && name === part.name,
  )?.values;
  const columns = part.rows ? cells?.filter((cell) => /^[a-z]1$/.test(cell)).length : undefined;
  const shapes = {
    grid: { rows: "3", columns: "3", loop: undefined },
    track: { rows: undefined, columns: String(cells?.length || 12) },
    named: { rows: undefined, columns: writeList([t("parts.firstCell"), t("parts.lastCell")]) },
  };

  return (
    <Part
      {...edit}
      title={part.name}
      note={part.note}
      fields={shape === "named" ? [] : ["rows", "columns"]}
      summary={[t(`parts.shape-${shape}`), cells ? t("parts.cellCount", { count: cells.length }) : ""]}
    >
      <Choice
        label={t("parts.shape")}
        value={shape}
        choices={(["grid", "track", "named"] as const).map((one) => [one, t(`parts.shape-${one}`)])}
        onChange={(one) => {
          setRowsCleared(false);
          edit.set(shapes[one]);
        }}
      />
      <div className="part-fields">
        <NameField {...edit.subject} onChange={edit.rename} />
        {shape === "grid" && (
          <Expression
            label={t("parts.rows")}
            expects="number"
            value={part.rows ?? ""}
            at={edit.at("rows")}
            onChange={(rows) => {
              setRowsCleared(!rows);
              edit.set({ rows }, "rows");
            }}
          />
        )}
        {shape !== "named" && (
          <Expression
            label={t(shape === "grid" ? "parts.columns" : "parts.length")}
            expects="number"
            value={part.columns}
            at={edit.at("columns")}
            onChange={(columns) => edit.set({ columns }, "columns")}
          />
        )}
      </div>
      {shape === "named" && (
        <ValueList
          label={t("parts.cells")}
          values={names ?? []}
          onChange={(texts) => edit.set({ columns: writeList(texts) })}
        />
      )}
      {(shape !== "grid" || part.loop) && (
        <Tick label={t("parts.loop")} checked={part.loop} onChange={(on) => edit.set({ loop: on || undefined })} />
      )}
      {cells && (
        <div
          role="img"
          aria-label={t("parts.boardPreview", { count: cells.length })}
          className={columns ? "part-board grid" : "part-board"}
          style={{ "--columns": columns } as CSSProperties}
        >
          {[...new Set(cells)].map((cell) => (
            <bdi key={cell}>{cell}</bdi>
          ))}
          {part.loop && <span>↺</span>}
        </div>
      )}
    </Part>
  );
}
