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
      {layout === "chips" && !items && <Chip amount={value} />}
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

const chipColours = ["#2f6fd0", "#d2393f", "#8a4fc4", "#d97a16"];

/** A chip whose colour goes by the number of digits in the amount. */
export function Chip({ amount }: { amount: number }) {
  const colour = chipColours[String(Math.abs(amount)).length - 1] ?? chipColours.at(-1);
  return (
    <svg className="poker-chip" viewBox="-10 -10 20 20" aria-hidden="true" fill="none" stroke="#fff">
      <circle r={9.5} fill={colour} stroke="none" />
      <circle r={7.9} strokeWidth={3} pathLength={18} strokeDasharray="1 2" />
      <circle r={4.2} strokeWidth={1} />
    </svg>
  );
}

/** Which of nine places, row by row, have a pip. */
const pips = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

export function Die({ face }: { face: number }) {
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
