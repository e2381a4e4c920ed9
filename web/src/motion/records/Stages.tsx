import { useTranslation } from "react-i18next";
import type { Wire } from "../../api/client";
import { useFormats } from "./formats";

type Props = { stages: Wire["BaduanjinStage"][]; attempts: Wire["BaduanjinAttempt"][] };

/** For each stage of the exercise, how often it was tried and how near the longest hold came. */
export function Stages({ stages, attempts }: Props) {
  const { t } = useTranslation();
  const { seconds } = useFormats();
  return (
    <section className="panel stack">
      {[...new Set(stages.map(({ action }) => action))].map((action) => (
        <table key={action} className="motion-table motion-stages">
          <caption>{t(`motion.actions.${action}`)}</caption>
          <thead>
            <tr>
              <th scope="col">{t("motion.report.stage")}</th>
              <th scope="col">{t("motion.report.tries")}</th>
              <th scope="col">{t("motion.report.held")}</th>
            </tr>
          </thead>
          <tbody>
            {stages
              .filter((step) => step.action === action)
              .map(({ stage, holdMs }) => {
                const tries = attempts.filter((attempt) => attempt.action === action && attempt.stage === stage);
                const longest = Math.max(0, ...tries.map(({ heldMs }) => heldMs));
                return (
                  <tr key={stage}>
                    <th scope="row">{t(`motion.stages.${stage}`)}</th>
                    <td>{tries.length}</td>
                    <td>
                      <span className="motion-hold" data-passed={longest >= holdMs}>
                        <span style={{ width: `${100 * Math.min(longest / holdMs, 1)}%` }} />
                      </span>
                      {seconds(longest)} / {seconds(holdMs)}
                    </td>
                  </tr>
                );
              })}
          </tbody>
        </table>
      ))}
      <p className="muted">{t("motion.report.notARating")}</p>
    </section>
  );
}
