import type { ReactNode } from "react";
import { CardFace } from "../table/CardFace";
import { numbered } from "../table/Value";
import type { Job, Leaf } from "./job";
import { inRunsOf, pokerCard } from "./paper";
import "./cards.css";

const [columns, rows] = [3, 3];
const { width, height } = pokerCard;

/** A cut mark starts so far from the cards, and is so long. */
const [markGap, markLength] = [1, 5];

/** Cards lie edge to edge, so that one cut parts two. */
export function cardLeaves({ kit, name }: Job): Leaf[] {
  return inRunsOf(columns * rows, kit.cards).map((faces) => ({
    part: "cards",
    front: <Block marked cards={numbered(faces).map(([key, face]) => <CardFace key={key} face={face} />)} />,
    back: (
      <Block
        mirrored
        cards={numbered(faces).map(([key]) => (
          <span key={key} className="playing-card back" aria-hidden>
            <b className="written" dir="auto">
              {name}
            </b>
          </span>
        ))}
      />
    ),
  }));
}

/**
 * The block is in the middle of its page, so its mirror image lies just behind it once the sheet is turned on its long
 * edge. Cards are placed by a transform, which a browser does not round to whole pixels.
 */
function Block({ cards, marked, mirrored }: { cards: ReactNode[]; marked?: boolean; mirrored?: boolean }) {
  return (
    <div className="card-block">
      {numbered(cards).map(([i, card]) => {
        const column = mirrored ? columns - 1 - (i % columns) : i % columns;
        const [x, y] = [column - columns / 2, Math.floor(i / columns) - rows / 2];
        return (
          <div key={i} style={{ translate: `${x * width}mm ${y * height}mm` }}>
            {card}
          </div>
        );
      })}
      {marked && <Cuts count={cards.length} />}
    </div>
  );
}

/** Marks for a guillotine at the ends of each cut, and for scissors a faint line along it. */
function Cuts({ count }: { count: number }) {
  const [across, down] = [Math.min(count, columns), Math.ceil(count / columns)];
  const lines = (last: number, pitch: number) => Array.from({ length: last + 1 }, (_, i) => i * pitch);
  const [xs, ys, right, bottom] = [lines(across, width), lines(down, height), across * width, down * height];
  const marks = [
    ...xs.map((x) => `M${x} ${-markGap}v${-markLength}M${x} ${bottom + markGap}v${markLength}`),
    ...ys.map((y) => `M${-markGap} ${y}h${-markLength}M${right + markGap} ${y}h${markLength}`),
  ];
  const edges = [...xs.map((x) => `M${x} 0V${bottom}`), ...ys.map((y) => `M0 ${y}H${right}`)];
  return (
    <svg className="cuts" aria-hidden="true">
      <g style={{ transform: `scale(${96 / 25.4}) translate(${(-columns * width) / 2}px, ${(-rows * height) / 2}px)` }}>
        <path d={edges.join("")} stroke="#c4c4c4" strokeWidth={0.1} />
        <path d={marks.join("")} stroke="#000" strokeWidth={0.2} />
      </g>
    </svg>
  );
}
