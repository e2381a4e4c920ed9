import { useFigures } from "./figures";
import "./histogram.css";

type Bin = { from: number; to: number; count: number };

type HistogramProps = { title: string; summary: string; bins: Bin[] };

/** How often each range of values came up. The summary says in words what the picture shows. */
export function Histogram({ title, summary, bins }: HistogramProps) {
  const { whole, percent } = useFigures();
  const counts = bins.map(({ count }) => count);
  const [tallest, total] = [Math.max(...counts), counts.reduce((sum, count) => sum + count, 0)];
  const range = ({ from, to }: Bin) => (from === to ? whole(from) : `${whole(from)}–${whole(to)}`);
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
