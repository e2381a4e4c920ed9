import { useTranslation } from "react-i18next";
import type { Wire } from "../api/client";
import { download } from "../ui/download";
import { Problems } from "../ui/ErrorNotice";
import { reveal } from "../ui/reveal";
import { argument, type RuleFile } from "./ruleFile";
import "./failedMatch.css";

type Props = { match: Wire["FailedMatch"]; file: RuleFile };

/** The trial match for which a rule file was refused. It keeps to the words of the rules, as it is for their author. */
export function FailedMatch({ match, file }: Props) {
  const { t } = useTranslation();
  const { at, message, endless, players, options, steps, scenario } = match;
  const scenarioName = `${file.title}.${endless ? "endless" : "fault"}.jsonl`;
  return (
    <section ref={reveal} className="stack failed-match" aria-label={t("trial.title")}>
      <div role="alert" className="notice bad">
        <p>{t(endless ? "trial.endless" : "trial.fault")}</p>
        <Problems problems={[{ at, message }]} />
      </div>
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
          <code className="command">{`baize test ${argument(file.name)} ${argument(scenarioName)}`}</code>
        </>
      )}
    </section>
  );
}

function Steps({ steps, endless }: Pick<Wire["FailedMatch"], "steps" | "endless">) {
  const { t } = useTranslation();
  return (
    <>
      <h2>{t(endless ? "trial.someMoves" : "trial.moves")}</h2>
      <ol ref={scrollToEnd} className="steps" aria-label={t("trial.steps")}>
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
