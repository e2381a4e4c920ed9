import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Wire } from "../api/client";
import { useGlossary } from "../i18n/glossary";
import { Mark } from "../table/felt/Board";
import { Token, tint } from "../table/felt/Token";
import { Chip, Die } from "../table/felt/Variable";
import type { Scene } from "../table/scene";
import { numbered } from "../table/Value";
import type { Job, Leaf } from "./job";
import { inRunsOf, roomOn } from "./paper";
import { chipsOf, isCube } from "./supplies";
import "./pieces.css";

const [gap, hintHeight] = [3, 9];

/** The sorts of thing to cut out. The sizes are those in the style sheet. */
const sizes = {
  pawns: { width: 20, height: 72 },
  discs: { width: 19, height: 19 },
  chips: { width: 22, height: 22 },
  dice: { width: 86, height: 72 },
};

type Sort = keyof typeof sizes;
type Row = { sort: Sort; things: ReactNode[] };

/** Fills sheets with rows of things. Each sort is headed, on each sheet, by what to do with it. */
export function pieceLeaves(job: Job): Leaf[] {
  const room = roomOn(job.paper);
  const sheets: Row[][] = [];
  let left = 0;
  for (const { sort, things } of thingsOf(job)) {
    const { width, height } = sizes[sort];
    for (const run of inRunsOf(Math.floor((room.width + gap) / (width + gap)), things)) {
      left -= height + gap + (sheets.at(-1)?.at(-1)?.sort === sort ? 0 : hintHeight);
      if (left < 0) {
        sheets.push([]);
        left = room.height - height - gap - hintHeight;
      }
      sheets.at(-1)?.push({ sort, things: run });
    }
  }
  return sheets.map((rows) => ({ part: "pieces", front: <Rows rows={rows} /> }));
}

function thingsOf({ kit, scene }: Job): Row[] {
  const copies = (count: number, thing: ReactNode) => Array<ReactNode>(count).fill(thing);
  const pieces = (pawns: boolean, Thing: typeof Pawn) =>
    kit.pieces
      .filter(({ shape }) => (shape === "pawn") === pawns)
      .flatMap((piece) => copies(piece.count, <Thing {...{ piece, scene }} />));
  return [
    { sort: "pawns", things: pieces(true, Pawn) },
    { sort: "discs", things: pieces(false, Disc) },
    { sort: "chips", things: chipsOf(kit).flatMap(({ worth, count }) => copies(count, <PaperChip worth={worth} />)) },
    {
      sort: "dice",
      things: kit.dice.filter(isCube).flatMap(({ sides, count }) => copies(count, <Net sides={sides} />)),
    },
  ];
}

function Rows({ rows }: { rows: Row[] }) {
  const { t } = useTranslation();
  return (
    <div className="room-on-paper pieces-on-paper">
      {numbered(rows).map(([i, { sort, things }]) => (
        <div key={i}>
          {rows[i - 1]?.sort !== sort && <p style={{ height: `${hintHeight}mm` }}>{t(`print.${sort}Hint`)}</p>}
          <div className="game-board" style={{ gap: `${gap}mm`, marginBottom: `${gap}mm` }}>
            {numbered(things).map(([key, thing]) => (
              <div key={key} style={{ width: `${sizes[sort].width}mm`, height: `${sizes[sort].height}mm` }}>
                {thing}
              </div>
            ))}
          </div>
        </div>
      ))}
    </div>
  );
}

type Props = { piece: Wire["KitPiece"]; scene: Scene };

/** A strip that folds into a tent, and shows the table's token on both sides. */
function Pawn({ piece: { variable }, scene }: Props) {
  const name = useGlossary().name(variable.name);
  const { ownerId, team } = variable;
  const seat = scene.players.findIndex(({ id }) => id === ownerId);
  const colour = seat >= 0 ? seat : team && team - 1;
  const face = (
    <>
      <Token {...{ scene, seat, team, name }} />
      <small className="written" dir="auto">
        {name}
      </small>
    </>
  );
  return (
    <div className="stand-up" style={colour === undefined ? undefined : tint(colour)}>
      <span />
      <div aria-hidden>{face}</div>
      <div>{face}</div>
      <span />
    </div>
  );
}

function Disc({ piece: { variable, shape }, scene }: Props) {
  const name = useGlossary().name(variable.name);
  return (
    <div className="disc">
      {shape === "counter" ? <b dir="auto">{name}</b> : <Mark value={variable} scene={scene} />}
    </div>
  );
}

function PaperChip({ worth }: { worth: number }) {
  return (
    <div className="paper-chip">
      <Chip amount={worth} />
      <b>{worth}</b>
    </div>
  );
}

/** The row and column of each face of a cube's net, in an order that makes opposite faces of a die add up to 7. */
const net = ["2 / 1", "2 / 2", "1 / 2", "3 / 2", "2 / 4", "2 / 3"];

/** A die with two or three sides is a cube that has each number several times. */
function Net({ sides }: { sides: number }) {
  return (
    <div className="die-net">
      {net.map((gridArea, i) => (
        <div key={gridArea} style={{ gridArea }}>
          <Die face={(i % sides) + 1} />
        </div>
      ))}
    </div>
  );
}
