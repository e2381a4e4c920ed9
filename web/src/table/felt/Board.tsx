import { type CSSProperties, use } from "react";
import type { Wire } from "../../api/client";
import { useGlossary } from "../../i18n/glossary";
import { useNarrow } from "../narrow";
import { PickingContext } from "../prompt/picking";
import { type Scene, zoneKey } from "../scene";
import { numbered, Value } from "../Value";
import { isShown } from "./belongings";
import { Token, tint } from "./Token";
import { layTrack } from "./track";
import "./board.css";

type Props = { board: Wire["Board"]; scene: Scene };

/** A grid or a track, with the pieces that stand on it. */
export function Board({ board, scene }: Props) {
  const glossary = useGlossary();
  const narrow = useNarrow();
  const track = board.track ? layTrack(board.cells.length, board.loop, narrow) : undefined;
  const { columns, rows } = track ?? { columns: board.columns, rows: board.cells.length / board.columns };
  const pieces = scene.variables
    .filter((variable) => variable.board === board.name && isShown(variable))
    .flatMap((variable) =>
      (variable.items ?? [variable]).map(({ value }, i) => ({ variable, at: value, id: `${zoneKey(variable)}/${i}` })),
    );
  return (
    <figure
      className={track ? "game-board track" : "game-board"}
      aria-label={glossary.name(board.name)}
      style={{ "--columns": columns, "--rows": rows, "--boards": scene.boards.length } as CSSProperties}
    >
      {numbered(board.cells).map(([index, cell]) => {
        const place = track?.places[index] ?? { x: index % columns, y: Math.floor(index / columns) };
        return (
          <Cell
            key={index}
            {...{ board, scene, index, cell, place }}
            pieces={pieces.filter(({ at }) => at === index)}
          />
        );
      })}
    </figure>
  );
}

type CellProps = Props & {
  index: number;
  cell: Wire["Cell"];
  place: { x: number; y: number; way?: string };
  pieces: { variable: Wire["Variable"]; id: string }[];
};

function Cell({ board, scene, index, cell, place: { x, y, way }, pieces }: CellProps) {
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
      <small>{glossary.text(cell.label)}</small>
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
function Mark({ value, scene }: { value: Wire["Value"]; scene: Scene }) {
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
