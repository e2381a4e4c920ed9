import type { CSSProperties } from "react";
import { useTranslation } from "react-i18next";
import { renderSVG } from "uqr";
import type { Wire } from "../api/client";
import { useGlossary } from "../i18n/glossary";
import { isolated } from "../i18n/names";
import { Cell, piecesOn } from "../table/felt/Board";
import { layBoard, type Place } from "../table/felt/track";
import { numbered } from "../table/Value";
import type { Job, Leaf } from "./job";
import { roomOn } from "./paper";
import { writeStation } from "./station";
import "./boards.css";

/** A cell must hold a code that a phone can read, and a piece. On a track it holds a name too, and may be upright. */
const cellSizes = { grid: 23, track: 30, largest: 60, upright: 1.22 };

/** Of the heading above a board. */
const headingHeight = 22;

/** A rectangle of a board's cells. */
type Tile = { x: number; y: number; columns: number; rows: number };

/** A board that is too large for one sheet is cut between its cells into even tiles, to be taped together. */
export function boardLeaves(job: Job): Leaf[] {
  const room = roomOn(job.paper);
  const [width, height] = [room.width, room.height - headingHeight];
  return job.kit.boards.flatMap((board) => {
    const layout = layBoard(board, false);
    const least = board.track ? cellSizes.track : cellSizes.grid;
    const share = (cells: number, length: number) => Math.ceil(cells / Math.ceil(cells / Math.floor(length / least)));
    const [across, down] = [share(layout.columns, width), share(layout.rows, height)];
    const wide = Math.floor(Math.min(width / across, height / down, cellSizes.largest));
    const size = { wide, tall: board.track ? Math.floor(Math.min(height / down, wide * cellSizes.upright)) : wide };
    const tiles: Tile[] = [];
    for (let y = 0; y < layout.rows; y += down) {
      for (let x = 0; x < layout.columns; x += across) {
        tiles.push({ x, y, columns: Math.min(across, layout.columns - x), rows: Math.min(down, layout.rows - y) });
      }
    }
    return tiles.map((tile) => ({
      part: "board",
      front: (
        <BoardTile
          {...{ job, board, tile, size }}
          among={tiles.length > 1 ? { row: tile.y / down + 1, column: tile.x / across + 1 } : undefined}
        />
      ),
    }));
  });
}

type Props = {
  job: Job;
  board: Wire["Board"];
  tile: Tile;
  size: { wide: number; tall: number };
  among?: { row: number; column: number };
};

function BoardTile({ job: { gameId, name, kit, scene }, board, tile, size, among }: Props) {
  const { t } = useTranslation();
  const boardName = useGlossary().name(board.name);
  const pieces = piecesOn(board, scene);
  const movable = new Set(kit.pieces.map(({ variable }) => variable.name));
  const cells = numbered(layBoard(board, false).places).filter(
    ([, { x, y }]) => x >= tile.x && x < tile.x + tile.columns && y >= tile.y && y < tile.y + tile.rows,
  );
  // Cells keep their places on the whole board, and the rows and columns before the tile take no room.
  const lines = (before: number, count: number, length: number) =>
    `${"0 ".repeat(before)}repeat(${count}, ${length}mm)`;
  const gridTemplate = `${lines(tile.y, tile.rows, size.tall)} / ${lines(tile.x, tile.columns, size.wide)}`;
  const style = { "--cell": `${size.wide}mm`, gridTemplate };
  const inside = ({ x, y }: Place) => x > 0 && x < tile.columns - 1 && y > 0 && y < tile.rows - 1;
  const hollow = !among && tile.rows > 2 && tile.columns > 2 && !cells.some(([, place]) => inside(place));
  const heading = (
    <header style={hollow ? undefined : { height: `${headingHeight}mm` }}>
      <h2 className="written" dir="auto">
        {name}
      </h2>
      <p>
        {[kit.boards.length > 1 && isolated(boardName), among && t("print.tile", among)].filter(Boolean).join(" · ")}
      </p>
    </header>
  );
  return (
    <div className="room-on-paper board-on-paper" data-tiled={among && true}>
      {!hollow && heading}
      <figure
        className={board.track ? "game-board track" : "game-board"}
        aria-label={boardName}
        style={style as CSSProperties}
      >
        {hollow && heading}
        {cells.map(([index, place]) => {
          const code = renderSVG(writeStation(gameId, board, index), { ecc: "M", border: 4 });
          const starting = board.cells[index]?.values.every(({ name }) => movable.has(name));
          return (
            <div key={index} className={starting ? "station starting" : "station"}>
              <Cell {...{ board, scene, index, place, pieces }}>
                <img className="station-code" src={`data:image/svg+xml,${encodeURIComponent(code)}`} alt="" />
              </Cell>
            </div>
          );
        })}
      </figure>
    </div>
  );
}
