import { memo } from "react";
import { Court, courts, Jester } from "./Court";
import type { Suit } from "./face";
import { Pip } from "./Pip";

/** For each number, the heights of the pips in the two outer columns and in the middle one, from -1 at the top to 1. */
const patterns: Record<string, [outer: number[], middle: number[]]> = {
  2: [[], [-1, 1]],
  3: [[], [-1, 0, 1]],
  4: [[-1, 1], []],
  5: [[-1, 1], [0]],
  6: [[-1, 0, 1], []],
  7: [[-1, 0, 1], [-0.5]],
  8: [
    [-1, 0, 1],
    [-0.5, 0.5],
  ],
  9: [[-1, -1 / 3, 1 / 3, 1], [0]],
  10: [
    [-1, -1 / 3, 1 / 3, 1],
    [-2 / 3, 2 / 3],
  ],
};

type Props = { index: string; suit?: Suit; joker: boolean; red: boolean };

/** The face of a card from an ordinary pack. On a small card, the style sheet leaves only a larger corner. */
export const Standard = memo(function Standard(props: Props) {
  const { suit, joker } = props;
  return (
    <svg viewBox="0 0 100 140" aria-hidden="true">
      <g className="middle">
        <Middle {...props} />
        <g transform="rotate(180 50 70)">
          <Corner {...props} />
        </g>
      </g>
      <g className={joker ? undefined : "corner"}>
        <Corner {...props} />
      </g>
      <g className="small-only">
        {joker ? <Jester red={props.red} /> : suit && <Pip suit={suit} x={70} y={108} size={44} />}
      </g>
    </svg>
  );
});

const star = "M13 6l2.6 6 6.4.6-4.8 4.3 1.4 6.3L13 20l-5.6 3.2 1.4-6.3L4 12.6l6.4-.6Z";
const moon = "M15 6a8.5 8.5 0 1 0 6 12.5A7.5 7.5 0 0 1 15 6Z";

function Corner({ index, suit, joker, red }: Props) {
  if (joker) {
    return (
      <>
        <path d={red ? star : moon} />
        {[..."JOKER"].map((letter, i) => (
          <text key={letter} x={13} y={38 + 13 * i} fontSize={14.5}>
            {letter}
          </text>
        ))}
      </>
    );
  }
  const wide = index.length > 1 || index > "z";
  return (
    <>
      <text x={13.5} y={27} fontSize={25} textLength={wide ? 21 : undefined} lengthAdjust="spacingAndGlyphs">
        {index}
      </text>
      {suit && <Pip suit={suit} x={13.5} y={40} size={15.5} />}
    </>
  );
}

function Middle({ index, suit, joker, red }: Props) {
  if (joker) {
    return (
      <g transform="translate(7.5 12) scale(.82)">
        <Jester red={red} />
      </g>
    );
  }
  if (!suit) {
    return (
      <>
        <circle cx={50} cy={70} r={26} fill="none" stroke="#d9a93a" strokeWidth={1.5} />
        <text x={50} y={81} fontSize={index > "z" ? 22 : 32}>
          {index}
        </text>
      </>
    );
  }
  if (courts.has(index)) return <Court index={index} suit={suit} />;
  const [outer, middle] = patterns[index] ?? [];
  if (!outer || !middle) {
    return (
      <>
        <g fill="none" stroke="#d9a93a">
          <circle cx={50} cy={70} r={27} strokeWidth={0.8} />
          <circle cx={50} cy={70} r={30} strokeWidth={1.6} strokeDasharray="0 3.927" strokeLinecap="round" />
        </g>
        <Pip suit={suit} x={50} y={69.5} size={37} />
      </>
    );
  }
  const size = 21 - outer.length;
  const column = (x: number, heights: number[]) =>
    heights.map((y) => <Pip key={`${x} ${y}`} suit={suit} x={x} y={70 + 43 * y} size={size} inverted={y > 0} />);
  return [...column(34, outer), ...column(50, middle), ...column(66, outer)];
}
