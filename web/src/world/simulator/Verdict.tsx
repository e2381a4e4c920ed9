import { useTranslation } from "react-i18next";
import type { Wire } from "../../api/client";
import { useFigures } from "../../ui/figures";

const outcomes = ["conquered", "held", "retreated"] as const;

/** How often each outcome came about, as one bar. */
export function Verdict({ summary }: { summary: Wire["BattleSummary"] }) {
  const { t } = useTranslation();
  const { percent, whole } = useFigures();
  const { battles } = summary;
  return (
    <>
      <div className="row spread">
        <h2 aria-live="polite" aria-atomic>
          {t("simulator.verdict", { share: percent(summary.conquered / battles) })}
        </h2>
        <span className="muted">{t("simulator.counted", { count: battles, battles: whole(battles) })}</span>
      </div>
      <div className="simulator-shares" aria-hidden>
        {outcomes.map((outcome) => (
          <span key={outcome} data-outcome={outcome} style={{ flexGrow: summary[outcome] }} />
        ))}
      </div>
      <ul className="simulator-legend">
        {outcomes.map((outcome) => (
          <li key={outcome} data-outcome={outcome}>
            {t(`simulator.${outcome}`)} <b>{whole(summary[outcome])}</b>
          </li>
        ))}
      </ul>
    </>
  );
}
