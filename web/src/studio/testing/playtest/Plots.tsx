import type { CSSProperties } from "react";
import { useTranslation } from "react-i18next";
import type { Wire } from "../../../api/client";
import { useFigures } from "./figures";

export type Measured = { label: string; value: number; low: number; high: number; tint?: CSSProperties };

type BarsProps = { title: string; rows: Measured[]; write: (value: number) => string };

/** Values as bars from zero, each with a whisker for its interval. It is a table, so that it can be read as well. */
export function Bars({ title, rows, write }: BarsProps) {
  const { t } = useTranslation();
  const least = Math.min(0, ...rows.map(({ low }) => low));
  const span = Math.max(0, ...rows.map(({ high }) => high)) - least || 1;
  const between = (a: number, b: number) => ({
    left: `${(100 * (Math.min(a, b) - least)) / span}%`,
    width: `${(100 * Math.abs(b - a)) / span}%`,
  });
  return (
    <table className="bars">
      <caption>{title}</caption>
      <tbody>
        {rows.map(({ label, value, low, high, tint }) => (
          <tr key={label} style={tint}>
            <th scope="row" dir="auto">
              {label}
            </th>
            <td className="lane" aria-hidden>
              <div>
                <span className="bar" style={between(0, value)} />
                <span className="whisker" style={between(low, high)} />
              </div>
            </td>
            <td>
              <b>{write(value)}</b> <small>{t("testing.interval", { low: write(low), high: write(high) })}</small>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

type HistogramProps = { title: string; summary: string; bins: Wire["PlaytestBin"][] };

/** How often each range of values came up. The summary says in words what the picture shows. */
export function Histogram({ title, summary, bins }: HistogramProps) {
  const { whole, percent } = useFigures();
  const counts = bins.map(({ count }) => count);
  const [tallest, total] = [Math.max(...counts), counts.reduce((sum, count) => sum + count, 0)];
  const range = ({ from, to }: Wire["PlaytestBin"]) => (from === to ? whole(from) : `${whole(from)}–${whole(to)}`);
  const ticks = bins.length <= 6 ? bins : [bins[0], bins[(bins.length - 1) >> 1], bins.at(-1)];
  return (
    <figure className="histogram">
      <figcaption>
        <b>{title}</b>
        <span className="muted">{summary}</span>
      </figcaption>
      {bins.length > 1 && (
        <div className="bins" aria-hidden>
          {bins.map((bin) => (
            <div key={bin.from} className="bin" title={`${range(bin)}: ${percent(bin.count / total)}`}>
              <span style={{ height: bin.count ? `max(1px, ${(100 * bin.count) / tallest}%)` : 0 }} />
              {ticks.includes(bin) && <small>{range(bin)}</small>}
            </div>
          ))}
        </div>
      )}
    </figure>
  );
}
