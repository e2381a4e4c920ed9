import type { CSSProperties } from "react";
import { useTranslation } from "react-i18next";

type Measured = { label: string; value: number; low: number; high: number; tint?: CSSProperties };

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
