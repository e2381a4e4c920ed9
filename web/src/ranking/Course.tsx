import { useTranslation } from "react-i18next";
import "./course.css";

const width = 240;
const height = 48;
/** The plot spans at least this many points, so that a small change looks small. */
const leastSpan = 60;

/** A small plot of two or more ratings, the oldest first. It stretches to the width that it is given. */
export function Course({ ratings }: { ratings: number[] }) {
  const { t } = useTranslation();
  const [lowest, highest] = [Math.min(...ratings), Math.max(...ratings)];
  const scale = height / Math.max(highest - lowest, leastSpan);
  const points = ratings.map(
    (rating, i) => `${(width * i) / (ratings.length - 1)},${height / 2 - (rating - (lowest + highest) / 2) * scale}`,
  );
  const label = t("ranking.course", { first: ratings[0], last: ratings.at(-1), lowest, highest });
  return (
    <svg role="img" className="course" viewBox={`0 0 ${width} ${height}`} preserveAspectRatio="none">
      <title>{label}</title>
      <path className="course-area" d={`M0,${height} ${points.join(" ")} V${height}z`} />
      <path className="course-line" d={`M${points.join(" ")}`} />
      <path className="course-line course-end" d={`M${points.at(-1)}h0`} />
    </svg>
  );
}
