import type { Mode } from "./api";

const scenes = { ball: Ball, fruit: Fruit, baduanjin: Baduanjin };

/** A picture of a game, as decoration. It fills its box, and looks the same in both colour schemes. */
export function ModeArt({ mode, className }: { mode: Mode; className?: string }) {
  const Scene = scenes[mode];
  return (
    <svg
      aria-hidden="true"
      className={className}
      viewBox="0 0 320 180"
      preserveAspectRatio="xMidYMid slice"
      strokeLinecap="round"
      strokeLinejoin="round"
    >
      <Scene />
    </svg>
  );
}

function Ball() {
  const star = "M0-12 3.5-4.9 11.4-3.7 5.7 1.9 7 9.7 0 6-7 9.7-5.7 1.9-11.4-3.7-3.5-4.9z";
  return (
    <>
      <path fill="#bfe3f2" d="M0 0h320v180H0z" />
      <path fill="#fff" opacity=".8" d="M30 34a10 10 0 0 1 16-8a14 14 0 0 1 26 2a8 8 0 0 1 2 16H36a6 6 0 0 1-6-10" />
      <path fill="#8cc79b" d="M0 72q60-30 130-10t190-14v132H0z" />
      <path fill="#57a673" d="M0 100q90-36 170-22t150 8v94H0z" />
      <path fill="#f3e3b8" d="M70 180c10-40 128-50 112-80c-8-14-4-28 14-38h14c-10 12-6 22 10 34c36 30-8 54 0 84z" />
      <path fill="none" stroke="#14432b" strokeWidth="2.5" d="M204 62V30" />
      <path fill="#e2543e" d="m205 30 20 7-20 8z" />
      <g fill="#f5c542" stroke="#a86a00" strokeWidth="1.5">
        <path d={star} transform="translate(194 80) scale(.55)" />
        <path d={star} transform="translate(204 112)" />
      </g>
      <path
        fill="#267a47"
        d="M236 138a8 8 0 0 1 7-13a11 11 0 0 1 21 0a8 8 0 0 1 7 13zM128 106a5 5 0 0 1 5-8a7 7 0 0 1 14 0a5 5 0 0 1 5 8z"
      />
      <ellipse cx="152" cy="163" rx="24" ry="6" fill="#14432b" opacity=".25" />
      <circle cx="154" cy="140" r="24" fill="#e2543e" />
      <path fill="none" stroke="#fff" strokeWidth="5" d="M135 150q22 2 34-26" />
      <g fill="none" stroke="#14432b" strokeWidth="7">
        <path d="m42 160 8-32 10 32M50 128l12-30M34 92l27 10 26 14" />
        <circle cx="68" cy="83" r="6" fill="#14432b" />
      </g>
    </>
  );
}

function Fruit() {
  return (
    <>
      <path fill="#33284f" d="M0 0h320v180H0z" />
      <circle cx="160" cy="92" r="74" fill="#42346a" />
      <Melon transform="translate(150 78) rotate(158)" />
      <Melon transform="translate(168 102) rotate(-16)" />
      <path fill="#fff" d="M44 146Q150 78 286 50Q160 92 44 146" />
      <g fill="#ff7a7a">
        <circle cx="216" cy="80" r="4" />
        <circle cx="232" cy="88" r="2.5" />
        <circle cx="100" cy="102" r="3.5" />
        <circle cx="86" cy="98" r="2" />
      </g>
      <circle cx="54" cy="52" r="21" fill="#ff9f2e" />
      <path fill="#74cf9b" d="M54 33q4-14 18-11q-4 13-18 11" />
      <path fill="none" stroke="#ffd9a3" strokeWidth="3" d="M41 50q2-8 9-10" />
      <path fill="#f5d942" d="M246 146q-4-24 20-30q12-3 20 0l6-1-1 7q2 24-22 29q-10 2-17-1l-7 1z" />
    </>
  );
}

function Melon({ transform }: { transform: string }) {
  return (
    <g transform={transform}>
      <path fill="#3f9e5f" d="M-42 0a42 42 0 0 0 84 0z" />
      <path fill="#eaf7d9" d="M-37 0a37 37 0 0 0 74 0z" />
      <path fill="#ff5c5c" d="M-33 0a33 33 0 0 0 66 0z" />
      <path stroke="#33284f" strokeWidth="3" d="m-18 9-2 3m13 5-1 3m15-3 1 3m10-11 2 3M0 6v3" />
    </g>
  );
}

function Baduanjin() {
  return (
    <>
      <path fill="#fbe6c8" d="M0 0h320v180H0z" />
      <circle cx="160" cy="80" r="62" fill="#f6b168" />
      <path fill="#c9c9a8" d="M0 120q24-64 48-26q18-30 52 40h120q30-84 58-38q20-22 42 14v70H0z" />
      <path fill="#86ab8b" d="M0 140q40-26 90 0t140 0t90-8v48H0z" />
      <path fill="#4f8566" d="M0 170q160-30 320 0v10H0z" />
      <path fill="none" stroke="#8a6a4a" strokeWidth="2" d="M250 40q6-6 11 1q6-6 12-1M274 56q4-4 8 1q4-5 9-1" />
      <g fill="#14432b" stroke="#14432b">
        <circle cx="160" cy="58" r="10" />
        <path strokeWidth="6" d="M150 77h20l3 40h-26z" />
        <path fill="none" strokeWidth="7" d="m149 77-14-24 8-26h11M171 77l14-24-8-26h-11" />
        <path fill="none" strokeWidth="10" d="m152 118-6 40M168 118l6 40" />
      </g>
      <path stroke="#e2543e" strokeWidth="4" fill="none" d="M146 106h28m-8 0 4 12" />
    </>
  );
}
