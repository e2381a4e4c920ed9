import { useTranslation } from "react-i18next";
import { type Statement, samePlace } from "../design";
import { Add } from "../fields/Buttons";
import { missedBy } from "../parts/staples";
import { useStudio } from "../useStudio";
import { expressionsOf } from "./tree";

/** Offers the usual parts that a faulty node refers to, as the checker can only say how to declare them in text. */
export function MissingParts({ statement, onAdd }: { statement: Statement; onAdd: () => void }) {
  const { t } = useTranslation();
  const { design, problems, change } = useStudio();
  if (!problems.some(({ at, warning }) => !warning && samePlace(at, statement.at))) return null;
  const missed = missedBy([statement.function, ...expressionsOf(statement)].join(" "), design);
  if (missed.length === 0) return null;
  return (
    <div className="flow-missing">
      <p>{t("flow.missing")}</p>
      {missed.map(({ key, add }) => (
        <Add
          key={key}
          onClick={() => {
            onAdd();
            change(add);
          }}
        >
          {t(`parts.${key}`)}
        </Add>
      ))}
    </div>
  );
}
