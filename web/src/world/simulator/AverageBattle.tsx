import { useTranslation } from "react-i18next";
import type { Wire } from "../../api/client";
import { useFigures } from "../../ui/figures";

const sides = ["attacker", "defenders", "wall"] as const;
const mostTicks = 12;

/** The mean strength of each side, phase by phase. The lines stretch to the plot, and the labels keep their size. */
export function AverageBattle({ course }: { course: Wire["BattleStanding"][] }) {
  const { t } = useTranslation();
  const { whole } = useFigures();
  const series = sides
    .map((side) => ({ side, values: course.map((standing) => standing[side]) }))
    .filter(({ values }) => values[0]);
  const top = Math.max(...series.flatMap(({ values }) => values));
  const x = (phase: number) => (100 * phase) / (course.length - 1);
  const y = (value: number) => 100 - (100 * value) / top;
  const ticks = [...course.keys()].filter((phase) => phase % Math.ceil(course.length / mostTicks) === 0);
  return (
    <figure className="simulator-course panel">
      <figcaption>
        <b>{t("simulator.course")}</b> <span className="muted">{t("simulator.aboutCourse")}</span>
      </figcaption>
      <svg aria-hidden="true">
        {[0, 0.5, 1].map((part) => (
          <g key={part}>
            <line x2="100%" y1={`${y(part * top)}%`} y2={`${y(part * top)}%`} />
            <text x={-8} y={`${y(part * top)}%`} textAnchor="end" dominantBaseline="middle">
              {whole(part * top)}
            </text>
          </g>
        ))}
        {ticks.map((phase) => (
          <text key={phase} x={`${x(phase)}%`} y="100%" dy={18} textAnchor="middle">
            {phase}
          </text>
        ))}
        <svg aria-hidden="true" viewBox="0 0 100 100" preserveAspectRatio="none">
          {series.map(({ side, values }) => (
            <polyline key={side} data-side={side} points={values.map((value, i) => `${x(i)},${y(value)}`).join(" ")} />
          ))}
        </svg>
      </svg>
      <ul className="simulator-legend">
        {series.map(({ side, values }) => (
          <li key={side} data-side={side}>
            {t("simulator.line", {
              side: t(`simulator.${side}`),
              first: whole(values[0] ?? 0),
              last: whole(values.at(-1) ?? 0),
            })}
          </li>
        ))}
      </ul>
    </figure>
  );
}
