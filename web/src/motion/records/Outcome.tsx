import { useTranslation } from "react-i18next";
import type { Session } from "../api";

/** What a settled session came to: its points or, for an exercise, its stages. */
export function Outcome({ session: { result, config } }: { session: Session }) {
  const { t } = useTranslation();
  const stages = result?.baduanjin?.forms.reduce((sum, form) => sum + form.completedStages, 0);
  return (
    <span className="motion-outcome">
      <b>{result?.score ?? `${stages}/${config.baduanjin?.stages.length}`}</b>{" "}
      {t(stages === undefined ? "motion.points" : "motion.stagesPassed")}
    </span>
  );
}
