import { useFormats } from "./formats";
import type { Range } from "./Period";
import "./plot.css";

const dayMs = 86_400_000;

/** The server's days are all 24 hours long, so one is named by its middle, which no change of clocks moves off its date. */
export function noonOf(start: number) {
  return start + dayMs / 2;
}

/** The least round number that is at least a value. Half of it is round too. */
function ceiling(value: number) {
  const unit = 10 ** Math.floor(Math.log10(Math.max(value, 1)));
  return unit * ([1, 2, 4, 6, 8].find((step) => step * unit >= value) ?? 10);
}

type Props = { range: Range; days: { start: number; bar: number; dot?: number }[]; bars: string; dots?: string };

/** A bar from zero for each day, and perhaps a dot on it. Screen readers skip it, so give the numbers beside it too. */
export function DayPlot({ range: { from, to }, days, bars, dots }: Props) {
  const { day, number } = useFormats();
  const count = Math.max(Math.round((to - from) / dayMs), 1);
  const top = ceiling(Math.max(...days.map(({ bar }) => bar)));
  const x = (start: number, share: number) =>
    `${(100 * (Math.min((start - from) / dayMs, count - 1) + share)) / count}%`;
  const y = (value: number) => `${100 - (100 * value) / top}%`;
  return (
    <figure className="day-plot" aria-hidden>
      <figcaption>
        <span className="key-bar">{bars}</span>
        {dots && <span className="key-dot">{dots}</span>}
      </figcaption>
      <svg aria-hidden="true">
        {[0, top / 2, top].map((value) => (
          <g key={value}>
            <line x2="100%" y1={y(value)} y2={y(value)} />
            <text x="-8" y={y(value)} dy=".35em" textAnchor="end">
              {number(value)}
            </text>
          </g>
        ))}
        {days.map(({ start, bar, dot }) => (
          <g key={start}>
            <title>{`${day(noonOf(start))}: ${number(bar)}`}</title>
            <rect x={x(start, 0.15)} y={y(bar)} width={`${70 / count}%`} height={`${(100 * bar) / top}%`} rx="2" />
            {dot !== undefined && <circle cx={x(start, 0.5)} cy={y(dot)} r={count > 45 ? 2 : 3.5} />}
          </g>
        ))}
        <text y="100%" dy="1.5em">
          {day(noonOf(from))}
        </text>
        <text x="100%" y="100%" dy="1.5em" textAnchor="end">
          {day(noonOf(to - dayMs))}
        </text>
      </svg>
    </figure>
  );
}
