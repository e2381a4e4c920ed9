import type { ReactNode } from "react";
import { figure } from "../say";

/** Labelled figures, as many to a row as fit. */
export function Facts({ of }: { of: (readonly [label: string, value: ReactNode])[] }) {
  return (
    <dl className="world-facts">
      {of.map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{typeof value === "number" ? figure(value) : value}</dd>
        </div>
      ))}
    </dl>
  );
}
