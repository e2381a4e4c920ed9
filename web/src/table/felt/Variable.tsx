import type { Wire } from "../../api/client";
import { useGlossary } from "../../i18n/glossary";
import { zoneKey } from "../scene";
import { numbered, Value } from "../Value";
import "./fact.css";

/** A variable, drawn as its layout hints. */
export function Variable({ variable }: { variable: Wire["Variable"] }) {
  const glossary = useGlossary();
  const { name, layout, type, items, value } = variable;
  const dice = layout === "dice" && type === "number";
  const flag = type === "truth" && !items;
  return (
    <span className={`fact as-${flag ? "badge" : (layout ?? "plain")}`}>
      {layout === "chips" && !items && <Chips amount={value} />}
      <span className={name === layout ? "unseen" : undefined}>{glossary.name(name)}</span>{" "}
      {dice && numbered(items ?? [variable]).map(([key, { value }]) => <Die key={`${key} ${value}`} face={value} />)}
      {!dice && !flag && (
        <b>
          <Value value={variable} />
        </b>
      )}
    </span>
  );
}

/** A pile of which there is nothing to see but its size. */
export function Tally({ zone }: { zone: Wire["Zone"] }) {
  return (
    <span className="fact" data-zone={zoneKey(zone)}>
      <span>{useGlossary().name(zone.name)}</span> <b>{zone.count}</b>
    </span>
  );
}

const chipColours = ["#3d7fd1", "#d2393f", "#2f9e63", "#8a4fc4"];

/** A stack that grows, and changes colour, with the number of digits in the amount. */
function Chips({ amount }: { amount: number }) {
  const digits = Math.min(String(Math.abs(amount)).length, chipColours.length);
  return (
    <svg className="chip-stack" viewBox="0 0 20 20" aria-hidden="true" fill={chipColours[digits - 1]}>
      {Array.from({ length: digits + 1 }, (_, i) => 9 + 1.2 * digits - 2.6 * i).map((y) => (
        <g key={y} transform={`translate(10 ${y})`}>
          <path d="M-9 0v2.4a9 4.6 0 0 0 18 0V0a9 4.6 0 0 0-18 0" stroke="#fff9" strokeWidth={0.5} />
          <ellipse rx={7.4} ry={3.5} stroke="#fff" strokeWidth={1.5} strokeDasharray="2.7 3.2" />
        </g>
      ))}
    </svg>
  );
}

/** Which of nine places, row by row, have a pip. */
const pips = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

function Die({ face }: { face: number }) {
  return (
    <svg role="img" aria-label={String(face)} className="die" viewBox="0 0 12 12">
      {pips[face]?.map((place) => (
        <circle key={place} cx={3 + 3 * (place % 3)} cy={3 + 3 * Math.floor(place / 3)} r={1.1} />
      )) ?? (
        <text x={6} y={8.5}>
          {face}
        </text>
      )}
    </svg>
  );
}
