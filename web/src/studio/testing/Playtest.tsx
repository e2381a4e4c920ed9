import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { serverUrl, type Wire } from "../../api/client";
import { GameTexts, useGlossary } from "../../i18n/glossary";
import { ErrorNotice } from "../../ui/ErrorNotice";
import { Select } from "../../ui/Field";
import { useStudio } from "../useStudio";
import { Differences } from "./playtest/Findings";
import { Report } from "./playtest/Report";
import { Settings } from "./playtest/Settings";
import { type Plan, useJob } from "./playtest/useJob";
import { Section } from "./Section";
import { useSetup, useTexts, valueIn } from "./setup";
import "./testing.css";
import "./playtest/playtest.css";

/** Has bots play the open draft many times, and says what they found. */
export function Playtest() {
  const { t } = useTranslation();
  const [plan, setPlan] = useState<Plan>({});
  const setup = useSetup(plan);
  const { job, working, start, cancel, error, outdated, plan: played } = useJob();
  // Of a job that is cancelled or interrupted in its first game, the status says all.
  const reported = job?.status === "done" || job?.reports?.some(({ games }) => games > 0);
  return (
    <GameTexts value={useTexts(setup)}>
      <div className="testing playtest">
        <div className="row">
          <button
            type="button"
            className={cancel ? undefined : "primary"}
            aria-disabled={working && !cancel}
            onClick={cancel ?? (() => working || start(setup ? fitted(plan, setup) : plan))}
          >
            {t(cancel ? "testing.cancel" : "testing.start")}
          </button>
          {working && (
            <progress
              className="grow"
              aria-label={t("testing.progress")}
              value={job?.status === "running" ? job.progress : undefined}
            />
          )}
          {!working && reported && job?.reportUrl && (
            <a className="button" href={serverUrl(job.reportUrl).href} download={`${job.ruleName}.html`}>
              {t("testing.download")}
            </a>
          )}
        </div>
        <p role="status" className={job?.status === "done" ? "unseen" : "muted"}>
          {!error && t(`testing.status_${job?.status ?? "none"}`)}
        </p>
        <ErrorNotice error={error} />
        <Section title={t("testing.settings")}>
          <Settings setup={setup} plan={plan} onChange={setPlan} />
        </Section>
        {job && reported && <Results key={job.id} {...{ job, setup, outdated }} compare={played?.compare} />}
      </div>
    </GameTexts>
  );
}

/** Leaves out of a plan whatever the rules have lost since it was made. */
function fitted(plan: Plan, { options, minPlayers, maxPlayers }: Wire["TestSetup"]): Plan {
  const { compare, playerCount } = plan;
  const chosen = options.filter((option) => valueIn(plan, option) === plan.options?.[option.name]);
  return {
    ...plan,
    playerCount: playerCount && Math.min(Math.max(playerCount, minPlayers), maxPlayers),
    options: Object.fromEntries(chosen.map((option) => [option.name, valueIn(plan, option)])),
    compare: compare === "players" || options.some(({ name }) => name === compare) ? compare : undefined,
  };
}

type ResultsProps = { job: Wire["Playtest"]; setup?: Wire["TestSetup"]; compare?: string; outdated: boolean };

function Results({ job: { reports = [], differences = [] }, setup, compare = "", outdated }: ResultsProps) {
  const { t } = useTranslation();
  const glossary = useGlossary();
  const { setUnreached } = useStudio();
  const [chosen, choose] = useState(() =>
    Math.max(
      reports.findIndex(({ failures }) => failures.length > 0),
      0,
    ),
  );
  const report = reports[chosen];

  const lines = outdated ? undefined : report?.unreached;
  useEffect(() => {
    setUnreached(lines?.flatMap(({ at, rest = [] }) => [at, ...rest]) ?? []);
    return () => setUnreached([]);
  }, [lines, setUnreached]);

  const option = setup?.options.find(({ name }) => name === compare)?.label ?? compare;
  const labels = reports.map(({ options, seats }) =>
    compare in options
      ? t("testing.optionValue", { option: glossary.text(option), value: glossary.setting(options[compare] ?? "") })
      : t("testing.playerCount", { count: seats.length }),
  );
  return (
    <>
      {outdated && <p className="notice warning">{t("testing.outdated")}</p>}
      {reports.length > 1 && (
        <>
          <h2>{t("testing.differences")}</h2>
          <Differences differences={differences} labels={labels} />
          <Select label={t("testing.reportFor")} value={chosen} onChange={({ target }) => choose(target.selectedIndex)}>
            {labels.map((label, i) => (
              <option key={label} value={i}>
                {label}
              </option>
            ))}
          </Select>
        </>
      )}
      {report && <Report report={report} />}
    </>
  );
}
