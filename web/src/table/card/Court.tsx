import type { Suit } from "./face";
import { Pip } from "./Pip";

const [ink, gold, skin, white, steel] = ["#23202b", "#e9b63f", "#fbe0c3", "#fffdf6", "#d5dce4"];

const liveries = {
  spades: { robe: "#27467f", trim: "#c22a30", hair: "#3b3038", ground: "#e9eef6" },
  hearts: { robe: "#c22a30", trim: "#27467f", hair: "#d9962f", ground: "#fbece4" },
  clubs: { robe: "#1f6a55", trim: "#c22a30", hair: "#7a4a2a", ground: "#e8f1e6" },
  diamonds: { robe: "#d1502a", trim: "#1f5f78", hair: "#8f3d20", ground: "#fcf1d9" },
};

type Livery = (typeof liveries)[Suit["name"]];

const pen = { stroke: ink, strokeWidth: 0.6, strokeLinejoin: "round", strokeLinecap: "round" } as const;

export const courts = new Map([
  ["K", King],
  ["Q", Queen],
  ["J", Jack],
]);

/** A king, queen or jack, who is the same either way up. */
export function Court({ index, suit }: { index: string; suit: Suit }) {
  const livery = liveries[suit.name];
  const Figure = courts.get(index) ?? Jack;
  return (
    <>
      <path d="M26 7H93V90H74V133H7V50H26Z" fill={livery.ground} stroke={gold} strokeWidth={0.9} />
      {[0, 180].map((angle) => (
        <g key={angle} transform={`rotate(${angle} 50 70)`} {...pen}>
          <Figure {...livery} />
        </g>
      ))}
      <circle cx={50} cy={70} r={7.5} fill={white} stroke={gold} strokeWidth={1.6} />
      <Pip suit={suit} x={50} y={70} size={9} />
    </>
  );
}

function Robe({ robe, trim }: Livery) {
  return (
    <>
      <path d="M13 70C14 59 26 53 40 49H60C74 53 86 59 87 70" fill={robe} />
      <path d="M41 49H59L63 70H37Z" fill={trim} stroke="none" />
      <path
        d="M19 69q2-8 11-12M24 69q1-5 7-8M81 69q-2-8-11-12M76 69q-1-5-7-8"
        fill="none"
        stroke={gold}
        strokeWidth={1.1}
      />
    </>
  );
}

function Head() {
  return (
    <>
      <path d="M46 44v7q4 4 8 0v-7" fill={skin} />
      <path d="M41 27H59V37C59 44 54 48.5 50 48.5S41 44 41 37Z" fill={skin} />
      <path d="M43.2 32.4q2.3-1.5 4.6-.2M52.2 32.2q2.3-1.3 4.6.2M50.4 34.5l1.1 5h-2" fill="none" />
      <path d="M45.7 35h.1M54.3 35h.1" strokeWidth={2} />
      <path d="M44 40h.1M56 40h.1" stroke="#f3b4a0" strokeWidth={3.2} />
    </>
  );
}

function King(livery: Livery) {
  return (
    <>
      <Robe {...livery} />
      <path d="M40 48 32 52 36 70H43ZM60 48 68 52 64 70H57Z" fill={white} />
      <path d="M37 55v1.5M38.5 61v1.5M39.5 66.5v1.5M63 55v1.5M61.5 61v1.5M60.5 66.5v1.5" strokeWidth={1.2} />
      <path d="M40 26C35 33 38 39 34 44c-1 5 6 6 9 2H57c3 4 10 3 9-2-4-5-1-11-6-18Z" fill={steel} />
      <Head />
      <path d="M41 37c1 4 4 5 9 4 5 1 8 0 9-4 2 10-3 17-9 22-6-5-11-12-9-22Z" fill={white} />
      <path d="M50 41c-2 3-5 3.5-7 2M50 41c2 3 5 3.5 7 2M47 48q0 3 1 5M53 48q0 3-1 5M50 48.5v6" fill="none" />
      <path d="M48.5 45h3" stroke="#c22a30" strokeWidth={1.1} />
      <path d="M40 25c-2-14 22-14 20 0" fill={livery.trim} />
      <path d="M39.5 26 36 14l8 7 6-9 6 9 8-7-3.5 12Z" fill={gold} />
      <path d="M39 25H61v4H39Z" fill={gold} />
      <path d="M36 13h.1M50 11h.1M64 13h.1" stroke={gold} strokeWidth={3.6} />
      <path d="M44 27h.1M50 27h.1M56 27h.1" stroke={livery.robe} strokeWidth={2.2} />
      <path d="M76 49V18l2.5-6L81 18V49Z" fill={steel} />
      <path d="M78.5 19V47" strokeWidth={0.3} />
      <path d="M71 48H86v3H80V62H77V51H71Z" fill={gold} />
      <rect x={74.5} y={53} width={8} height={6} rx={2.6} fill={skin} />
    </>
  );
}

function Queen(livery: Livery) {
  return (
    <>
      <path d="M41 23C32 29 36 39 32 46c-3 6 1 10 6 10H62c5 0 9-4 6-10-4-7 0-17-9-23Z" fill={livery.hair} />
      <Robe {...livery} />
      <path d="M39 49 34 51 40 70h4ZM61 49l5 2-6 19H56Z" fill={gold} />
      <path d="M40 49H60C58 60 42 60 40 49Z" fill={skin} />
      <Head />
      <path d="M43.5 51q6.5 7 13 0" fill="none" stroke={livery.trim} strokeWidth={1.7} strokeDasharray="0 2.2" />
      <path d="M50 26C48 30 44 31 40.5 35 38 28 42 23 50 23S62 28 59.5 35C56 31 52 30 50 26Z" fill={livery.hair} />
      <path d="M47.4 43.2q1.4-1.4 2.6-.6 1.2-.8 2.6.6-2.6 2.6-5.2 0Z" fill="#c22a30" stroke="none" />
      <path d="M41 25 38 16q4 4 6.5-1 3 4 5.5-3 2.5 7 5.5 3 2.5 5 6.5 1l-3 9q-9-3-18 0Z" fill={gold} />
      <path d="M50 19.5h.1M44.5 21h.1M55.5 21h.1" stroke={livery.robe} strokeWidth={2.2} />
      <path d="M40.3 41h.1M59.7 41h.1M50 11h.1" stroke={gold} strokeWidth={2.8} />
      <path d="M79 32q-2 14-1 30" fill="none" stroke="#1f6a55" strokeWidth={1.3} />
      <path d="M78 47q1-8 9-8-1 7-9 8ZM78 43q-6 0-7-7 6 1 7 7Z" fill="#3f9468" />
      {[0, 72, 144, 216, 288].map((angle) => (
        <circle key={angle} cx={79} cy={21.5} r={3.6} transform={`rotate(${angle} 79 26)`} fill="#d8434b" />
      ))}
      <circle cx={79} cy={26} r={2.6} fill={gold} />
      <rect x={74.5} y={53} width={7} height={5.5} rx={2.6} fill={skin} />
    </>
  );
}

function Jack(livery: Livery) {
  return (
    <>
      <Robe {...livery} />
      <path d="M37 51 40 70H37L33 52ZM63 51 60 70h3l4-18Z" fill={gold} />
      <path d="M42 57l8 4 8-4M41 62l9 4 9-4" fill="none" stroke={gold} strokeWidth={1.1} />
      <path d="M40 26C36 32 38 38 36 42c0 5 6 5 8 2H56c2 3 8 3 8-2-2-4 0-10-4-16Z" fill={livery.hair} />
      <Head />
      <path d="M45 48.5 38 50l4 7 8-4 8 4 4-7-7-1.5-5 4.5Z" fill={white} />
      <path d="M47.4 43q2.6 1.8 5.2 0" fill="none" stroke="#c22a30" strokeWidth={1} />
      <path d="M39 27C28 22 36 14 50 15s19 7 11 12Z" fill={livery.robe} />
      <path d="M55 24C53 15 60 9 70 10c-2 2-1 3-4 4 1 2-1 4-4 4 0 3-3 5-7 6Z" fill={white} />
      <path d="M38.5 26q11.5-4 23 0v3.5q-11.5-3-23 0Z" fill={livery.trim} />
      <circle cx={55} cy={25.8} r={2.2} fill={gold} />
      <path d="M77.5 20h2V66h-2Z" fill="#a9713a" />
      <path d="M78.5 10 81 19l-2.5 3L76 19ZM79.5 26q5 0 8-4 4 7 0 14-3-4-8-4ZM77.5 26.5 72 29l5.5 2.5Z" fill={steel} />
      <rect x={74.5} y={53} width={8} height={6} rx={2.6} fill={skin} />
    </>
  );
}

/** The joker: in motley on the red one, and in greys on the black. */
export function Jester({ red }: { red: boolean }) {
  const [left, right, bells] = red ? ["#c22a30", "#1f6a55", gold] : ["#33323d", "#8a90a0", steel];
  return (
    <g {...pen} transform="translate(-22 2) scale(1.5)">
      <path d="M50 52 36 66l14 16Z" fill={right} />
      <path d="M50 52 64 66 50 82Z" fill={left} />
      <path d="M50 62l3.5 5-3.5 5-3.5-5Z" fill={bells} />
      <path d="M44 47 33 54l9 1-1 8 9-6 9 6-1-8 9-1-11-7Z" fill={white} />
      <Head />
      <path d="M45.5 42q4.5 6 9 0-4.5 1.5-9 0Z" fill={white} stroke={left} strokeWidth={0.9} />
      <path d="M44 27C43 18 48 11 55 9c-2 6 2 10 1 18Z" fill={bells} />
      <path d="M41 29c-1-6-4-8-7-3-1-14 15-13 16 1Z" fill={left} />
      <path d="M59 29c1-6 5-8 9-2 0-15-17-14-18 0Z" fill={right} />
      <path d="M40.5 27q9.5-3 19 0v3q-9.5-3-19 0Z" fill={white} />
      {["34 28", "68 29", "56.5 8", "33 55", "67 55", "41 64", "59 64"].map((at) => (
        <circle key={at} transform={`translate(${at})`} r={2} fill={bells} />
      ))}
    </g>
  );
}
