import type { CSSProperties } from "react";
import { sides } from "./input/joints";
import type { Reach, Stance } from "./stances";

type Props = { from: Stance; to: Stance; label?: string };

/** A figure that moves its arms from one stance to another, again and again. It is the player's mirror image. */
export function Demonstration({ from, to, label }: Props) {
  return (
    <svg className="motion-figure" viewBox="-75 0 150 210" role="img" aria-label={label} aria-hidden={!label}>
      <ellipse className="ground" cy={201} rx={46} ry={6} />
      <path className="trousers" d="M-9 135-15 166-17 194M9 135 15 166 17 194" />
      <path className="shoes" d="M-16 199h-9M16 199h9" />
      <path className="skin limb" d="M0 66v14" />
      <path className="jacket" d="M-20 78 -7 75 0 83 7 75 20 78 17 118 21 142H-21L-17 118Z" />
      <path className="sash" d="M-17 120H17M5 120l5 14" />
      <circle className="hair" cy={40} r={6} />
      <circle className="hair" cy={55} r={14} />
      <ellipse className="skin" cy={59} rx={12} ry={12.5} />
      <path className="face" d="M-7 58q2.5 2 5 0M2 58q2.5 2 5 0M-3 65q3 2 6 0" />
      {sides.map((side) => (
        <g key={side} transform={`scale(${side === "left" ? -1 : 1} 1) translate(19 83)`}>
          <Arm from={from[side]} to={to[side]} />
        </g>
      ))}
    </svg>
  );
}

function Arm({ from, to }: { from: Reach; to: Reach }) {
  const swing = (start: number, end: number) => ({ "--from": `${-start}deg`, "--to": `${-end}deg` }) as CSSProperties;
  return (
    <g className="swing" style={swing(from[0], to[0])}>
      <path className="sleeve" d="M0 0v28" />
      <g transform="translate(0 28)">
        <g className="swing" style={swing(from[1] - from[0], to[1] - to[0])}>
          <circle className="skin" cy={28} r={5.5} />
          <path className="sleeve" d="M0 0v19" />
        </g>
      </g>
    </g>
  );
}
