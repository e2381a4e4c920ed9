import { type Place, type Problem, samePlace } from "../design";
import { useStudio } from "../useStudio";

/** The checker's problems with one field of a node or declaration. A place that names no field has none. */
export function useProblems(at: Place | undefined) {
  const { problems } = useStudio();
  return at?.field ? problems.filter((problem) => problem.at.field === at.field && samePlace(problem.at, at)) : [];
}

export function Problems({ id, problems }: { id?: string; problems: Problem[] }) {
  return (
    <div id={id} className="field-problems" aria-live="polite">
      {[...new Map(problems.map(({ message, warning }) => [message, warning]))].map(([message, warning]) => (
        <p key={message} className={warning ? "notice warning" : "notice bad"}>
          {message}
        </p>
      ))}
    </div>
  );
}
