import { type CSSProperties, type ReactNode, use } from "react";
import type { Wire } from "../../api/client";
import { useGlossary } from "../../i18n/glossary";
import { useNarrow } from "../narrow";
import { PickingContext } from "../prompt/picking";
import { type Scene, zoneKey } from "../scene";
import { numbered, Value } from "../Value";
import { isShown } from "./belongings";
import { Token, tint } from "./Token";
import { layBoard, type Place } from "./track";
import "./board.css";

type Props = { board: Wire["Board"]; scene: Scene };

/** A grid or a track, with the pieces that stand on it. */
export function Board({ board, scene }: Props) {
  const glossary = useGlossary();
  const { columns, rows, places } = layBoard(board, useNarrow());
  const pieces = piecesOn(board, scene);
  return (
    <figure
      className={board.track ? "game-board track" : "game-board"}
      aria-label={glossary.name(board.name)}
      style={{ "--columns": columns, "--rows": rows, "--boards": scene.boards.length } as CSSProperties}
    >
      {numbered(places).map(([index, place]) => (
        <Cell key={index} {...{ board, scene, index, place, pieces }} />
      ))}
    </figure>
  );
}

/** The pieces that stand on a board, each with the index of its cell. */
export function piecesOn(board: Wire["Board"], { variables }: Scene) {
  return variables
    .filter((variable) => variable.board === board.name && isShown(variable))
    .flatMap((variable) =>
      (variable.items ?? [variable]).map(({ value }, i) => ({ variable, at: value, id: `${zoneKey(variable)}/${i}` })),
    );
}

type CellProps = Props & { index: number; place: Place; pieces: ReturnType<typeof piecesOn>; children?: ReactNode };

export function Cell({ board, scene, index, place: { x, y, way }, pieces: all, children }: CellProps) {
  const cell = board.cells[index] ?? { label: "", values: [] };
  const pieces = all.filter(({ at }) => at === index);
  const glossary = useGlossary();
  const picking = use(PickingContext);
  const here = { board: board.name, index };
  const tapped = picking?.tapped.some((other) => other.board === board.name && other.index === index);
  const latest = scene.recent.at(-1)?.values.some(({ board: name, value }) => name === board.name && value === index);
  const values = cell.values.filter((value) => isShown(value) && (value.type !== "number" || value.value !== 0));
  const attributes = {
    className: ["cell", (x + y) % 2 && "dark", tapped && "tapped", latest && "latest"].filter(Boolean).join(" "),
    style: {
      gridArea: `${y + 1} / ${x + 1}`,
      "--abreast": Math.ceil(Math.sqrt(values.length + pieces.length)) || 1,
    } as CSSProperties,
    "data-way": way,
  };
  const content = (
    <>
      {board.track && !/^\d+$/.test(cell.label) && <i className="count">{index + 1}</i>}
      <small dir="auto">{glossary.text(cell.label)}</small>
      {values.map((value) => (
        <Mark key={value.name} value={value} scene={scene} />
      ))}
      {pieces.map(({ id, variable: { name, ownerId, team } }) => (
        <Token
          key={id}
          {...{ id, scene, team }}
          seat={scene.players.findIndex(({ id }) => id === ownerId)}
          name={glossary.name(name)}
        />
      ))}
      {children}
    </>
  );
  if (!picking?.canTap(here)) return <span {...attributes}>{content}</span>;
  return (
    <button
      type="button"
      value={index}
      aria-pressed={picking.direct ? undefined : tapped}
      onClick={() => picking.tap(here)}
      {...attributes}
    >
      {content}
    </button>
  );
}

/** One of a cell's own variables. */
export function Mark({ value, scene }: { value: Wire["Value"]; scene: Scene }) {
  const glossary = useGlossary();
  const name = glossary.name(value.name);
  if (value.type === "player" && !value.items) return <Token seat={value.value} scene={scene} />;
  const flag = value.type === "truth" && !value.items;
  const brief = !flag && [...glossary.value(value)].length <= 2;
  return (
    <b
      title={name}
      className={brief ? "mark" : undefined}
      style={value.type === "enum" ? tint(value.value) : undefined}
    >
      {flag ? name : <Value value={value} />}
    </b>
  );
}
