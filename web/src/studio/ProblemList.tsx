import { useId, useState } from "react";
import { useTranslation } from "react-i18next";
import { type Answer, type Check, declarationAt, type Place, type Problem } from "./design";
import { Icon } from "./Icon";
import { useStudio } from "./useStudio";
import "./problemList.css";

/** The editor's last line. It has the first problem, and opens to show them all. */
export function ProblemList({ checking: { data, error, stale } }: { checking: Answer<Check> }) {
  const { t } = useTranslation();
  const { problems } = useStudio();
  const [open, setOpen] = useState(false);
  const list = useId();
  const mistakes = problems.filter(({ warning }) => !warning);
  const sorted = [...mistakes, ...problems.filter(({ warning }) => warning)];
  const worst = mistakes.length > 0 ? "mistake" : problems.length > 0 ? "warning" : "fine";

  function summary() {
    if (error) return t("studio.unchecked");
    if (!data) return t("studio.checking");
    if (worst === "fine") return t("studio.noProblems");
    return t(worst === "mistake" ? "studio.problems" : "studio.warnings", { count: problems.length });
  }

  return (
    <section className="editor-problems" aria-label={t("studio.problemList")} data-stale={stale}>
      <p className="editor-verdict" data-worst={data && !error ? worst : undefined} aria-live="polite">
        {data && !error && <Icon name={worst} />}
        {summary()}
      </p>
      <ol id={list}>
        {sorted.slice(0, open ? undefined : 1).map((problem) => (
          <li key={JSON.stringify(problem)}>
            <ProblemLink problem={problem} />
          </li>
        ))}
      </ol>
      {problems.length > 0 && (
        <button
          type="button"
          className="quiet"
          aria-expanded={open}
          aria-controls={list}
          onClick={() => setOpen(!open)}
        >
          {t(open ? "studio.showLess" : "studio.showAll")}
        </button>
      )}
    </section>
  );
}

/** A problem, which leads to its node, part or line. */
export function ProblemLink({ problem, onGo }: { problem: Problem; onGo?: () => void }) {
  const { select } = useStudio();
  const where = usePlaceName();
  return (
    <button
      type="button"
      className="problem-link"
      data-warning={problem.warning}
      onClick={() => {
        onGo?.();
        select(problem.at);
      }}
    >
      <b>
        <bdi>{where(problem.at)}</bdi>
      </b>{" "}
      {problem.message}
    </button>
  );
}

/** Names a place as its author knows it: by its line, its flow, or the name of its part. */
function usePlaceName() {
  const { t } = useTranslation();
  const { design } = useStudio();
  return (place: Place) => {
    if (place.line) return t("studio.line", { line: place.line });
    const { section, index = 0 } = declarationAt(place) ?? {};
    const part = section && design[section]?.[index];
    if (part) return "name" in part ? part.name : part.language;
    // Only a WildCard export has flows that the graph has not, and its author knows their nodes by number.
    if (place.node && !design.functions.some(({ name }) => name === place.flow)) return t("publish.node", place);
    return place.flow === "game" ? t("studio.theGame") : place.flow;
  };
}
