import { useTranslation } from "react-i18next";
import type { Wire } from "../api/client";
import { download } from "../ui/download";
import { argument, fileName, fileTitle } from "./draft/ruleFile";
import { useStudio } from "./useStudio";
import "./failedMatch.css";

/** The trial match for which a draft was refused. It keeps to the words of the rules, as it is for their author. */
export function FailedMatch({ match, name }: { match: Wire["FailedMatch"]; name: string }) {
  const { t } = useTranslation();
  const { source } = useStudio();
  const { endless, players, options, steps, scenario } = match;
  const scenarioName = `${fileTitle(name)}.${endless ? "endless" : "fault"}.jsonl`;
  return (
    <>
      <ul className="row" aria-label={t("room.settings")}>
        {[[t("games.playerCount"), players], ...Object.entries(options)].map(([name, value]) => (
          <li key={name} className="badge">
            {name} <b>{value}</b>
          </li>
        ))}
      </ul>
      {steps.length > 0 && <Steps steps={steps} endless={endless} />}
      {match.moves === 0 && steps.length === 0 && <p>{t("trial.atStart")}</p>}
      {scenario && (
        <>
          <button type="button" onClick={() => download(scenarioName, scenario)}>
            {t("trial.download")}
          </button>
          <p>{t("trial.replay")}</p>
          <code className="command">{`baize test ${argument(fileName(name, source))} ${argument(scenarioName)}`}</code>
        </>
      )}
    </>
  );
}

function Steps({ steps, endless }: Pick<Wire["FailedMatch"], "steps" | "endless">) {
  const { t } = useTranslation();
  return (
    <>
      <h3>{t(endless ? "trial.someMoves" : "trial.moves")}</h3>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <ol tabIndex={0} ref={scrollToEnd} className="steps" aria-label={t("trial.steps")}>
        {steps.map(({ number, seat, action, cards, values, combo }) => (
          <li key={number} value={number}>
            {t("trial.seat", { seat })} <b>{action}</b>{" "}
            {[...cards, ...Object.entries(values).map((pair) => pair.join(" "))].join(", ")}{" "}
            {combo?.kind && <span className="badge">{combo.kind}</span>}
          </li>
        ))}
      </ol>
    </>
  );
}

/** A ref for the list, in which the last move is the one that matters most. */
function scrollToEnd(list: HTMLElement | null) {
  list?.scrollTo(0, list.scrollHeight);
}
