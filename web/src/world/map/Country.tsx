import { memo, useId } from "react";
import type { drawLand, Scenery, Size } from "./land";

type Props = {
  land: Pick<ReturnType<typeof drawLand>, "coast" | "compass" | "rivers" | "provinces" | "scenery">;
  size: Size;
  /** The colour of each province's holder, if it has one. */
  colours: (string | undefined)[];
  roads: { path: string; open: boolean }[];
};

/** The map's picture. It says nothing that the cities' buttons do not. */
export function Country({ land, size, colours, roads }: Props) {
  const id = useId();
  return (
    <svg className="country" viewBox={`0 0 ${size.width} ${size.height}`} aria-hidden="true">
      <clipPath id={id}>
        <path d={land.coast} />
      </clipPath>
      {[70, 42, 18].map((width) => (
        <path key={width} className="shallows" d={land.coast} strokeWidth={width} />
      ))}
      <path className="ground" d={land.coast} />
      <g clipPath={`url(#${CSS.escape(id)})`}>
        <path className="beach" d={land.coast} />
        {land.provinces.map((path, index) => (
          <path key={path} className="province" d={path} fill={colours[index] ?? "none"} />
        ))}
        {land.rivers.map((path) => (
          <path key={path} className="river" d={path} />
        ))}
      </g>
      <path className="coast" d={land.coast} />
      <Landscape scenery={land.scenery} />
      {roads.map(({ path, open }) => (
        <path key={path} className={open ? "road open" : "road"} d={path} />
      ))}
      <g className="compass" transform={`translate(${land.compass.x} ${land.compass.y})`}>
        <circle r={24} />
        <path d="M0-38 6-6 38 0 6 6 0 38-6 6-38 0-6-6Z" />
        <path className="dark" d="M0-38 6-6 0 0ZM38 0 6 6 0 0ZM0 38-6 6 0 0ZM-38 0-6-6 0 0Z" />
      </g>
    </svg>
  );
}

/** Each kind of scenery, as a body and the strokes that shade it. */
const drawings = {
  peak: [
    "M-30 12Q-22 2-17-12-14-17-10-9-6-20-2-32 2-38 6-29 10-12 15-6 19-12 22-5 26 6 32 12",
    "M2-33Q0-20 5-10 3 0 9 11H30Q25 4 22-5 19-12 15-6 10-12 6-29ZM-14-13Q-15-2-10 8-8-2-10-9Z",
  ],
  hill: ["M-22 7Q-11-15 0-4 9-13 22 7", "M0-4Q5 1 7 7H21Q9-13 0-4Z"],
  wood: [
    "M-9-17-2-5H-5L1 4H-8V9H-10V4H-19L-13-5H-16ZM9-11 15-1H13L18 7H10V12H8V7H0L5-1H3Z",
    "M-9-17-2-5H-5L1 4H-9ZM9-11 15-1H13L18 7H9Z",
  ],
  paddy: ["M-11-7H18L11 7H-18ZM-14 0H14M-1-7-8 7M8-7 1 7", "M-11-7H-1L-4.5 0H-14.5ZM4.5 0H14.5L11 7H1Z"],
  dune: ["M-24 6Q-8 2 0-8 10 2 24 6", "M0-8Q-3 1 6 6H24Q10 2 0-8Z"],
  reeds: ["M-16 7H16M-9 11H7M0 7V-11M-4 7Q-5-2-10-7M4 7Q5-1 10-5", ""],
  wave: ["M-18 0q6 0 9-7 3 7 9 7t9-7q3 7 9 7M-8 8q5 0 8-5 3 5 8 5", ""],
};

const Landscape = memo(({ scenery }: { scenery: Scenery[] }) =>
  scenery.map(({ kind, x, y, scale }) => (
    <g key={`${x} ${y}`} className={kind} transform={`translate(${x} ${y}) scale(${scale})`}>
      <path d={drawings[kind][0]} />
      <path className="shade" d={drawings[kind][1]} />
    </g>
  )),
);

/** A walled town with a gate tower. Its roofs, and its flag if it is held, take the current colour. */
export function Town({ held }: { held: boolean }) {
  return (
    <svg className="town" viewBox="0 0 48 44" aria-hidden="true">
      {held && <path className="roof" d="M24 13V1l12 3.5L24 8" />}
      <path d="M18 17h12v6H18ZM14 25h20v6H14Z" />
      <path d="M3 43l1-14h4v2h4v-2h4v2h16v-2h4v2h4v-2h4l1 14Z" />
      <path className="roof" d="M13 16q7 0 11-6 4 6 11 6l-2 3H15ZM8 23q6 1 9-2h14q3 3 9 2l-3 4H11Z" />
      <path className="gate" d="M20 43v-5a4 4 0 0 1 8 0v5Z" />
    </svg>
  );
}
