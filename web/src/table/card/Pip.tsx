import type { Suit } from "./face";

/** Each outline fills a square from -10 to 10. They differ enough to be told apart small and without colour. */
const outlines = {
  spades:
    "M0-10.5C2.5-6 9-2.5 9 2.3 9 7.5 3 8 1 4.6 1.2 7.5 2 9 3.6 10.3H-3.6C-2 9-1.2 7.5-1 4.6-3 8-9 7.5-9 2.3-9-2.5-2.5-6 0-10.5Z",
  hearts: "M0 10C-2.5 5.5-9.6.8-9.6-4.4-9.6-10.8-1.6-11.4 0-5 1.6-11.4 9.6-10.8 9.6-4.4 9.6.8 2.5 5.5 0 10Z",
  clubs:
    "M-1.6-1.6A4.4 4.4 0 1 1 1.6-1.6L1.3.3A4.4 4.4 0 1 1 .9 3.4C1 7 1.9 9 3.6 10.3H-3.6C-1.9 9-1 7-.9 3.4A4.4 4.4 0 1 1-1.3.3Z",
  diamonds: "M0-10.5Q3.4-4.6 8.2 0 3.4 4.6 0 10.5-3.4 4.6-8.2 0-3.4-4.6 0-10.5Z",
};

type Props = { suit: Suit; x: number; y: number; size: number; inverted?: boolean };

/** A suit's sign within a drawing. */
export function Pip({ suit, x, y, size, inverted }: Props) {
  return <path d={outlines[suit.name]} transform={`translate(${x} ${y}) scale(${size / (inverted ? -20 : 20)})`} />;
}

/** A suit's sign within a line of text. Fonts would draw it as they please, and some as an emoji. */
export function SuitSign({ suit }: { suit: Suit }) {
  return (
    <svg className="suit-sign" viewBox="-11 -11 22 22" aria-hidden="true">
      <path d={outlines[suit.name]} />
    </svg>
  );
}
