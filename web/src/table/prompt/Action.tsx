import { useTranslation } from "react-i18next";
import type { Wire } from "../../api/client";
import type { Move } from "../../api/move";
import { useGlossary } from "../../i18n/glossary";
import { Value } from "../Value";
import { choicesOf, Parameter } from "./Parameter";
import { cellValues, isOnBoard, type Picking, satisfies } from "./picking";

type Props = { action: Wire["Action"]; picking: Picking; onMove: (move: Move) => void };

/** The controls for one of a prompt's actions. */
export function Action({ action, picking, onMove }: Props) {
  const { t } = useTranslation();
  const glossary = useGlossary();
  const { name, available, pick, parameters } = action;
  const [first] = parameters;
  const choices = first && choicesOf(first);

  if (action === picking.direct)
    return <span className="aside">{t("table.tapFor", { name: glossary.name(name) })}</span>;
  if (available && !pick && first && parameters.length === 1 && choices && !isOnBoard(first)) {
    return (
      <fieldset className="action" aria-label={glossary.name(name)} data-action={name}>
        <span className="aside">{glossary.name(name)}</span>
        {choices.map((choice) => (
          <button
            key={`${choice.label} ${choice.value}`}
            type="button"
            className="main choice"
            value={choice.value}
            onClick={() => onMove({ action: name, values: { [first.name]: choice.value } })}
          >
            <Value value={choice} />
          </button>
        ))}
      </fieldset>
    );
  }

  const cells = cellValues(action, picking.tapped);
  const tappedAll = Object.keys(cells).length === parameters.filter(isOnBoard).length;
  const complete = tappedAll && (!pick || satisfies(picking.picked, pick));

  function submit(fields: FormData) {
    const typed = Object.fromEntries(parameters.map(({ name }) => [name, Number(fields.get(name))]));
    onMove({ action: name, cardIds: pick && picking.picked, values: { ...typed, ...cells } });
  }

  function wanted({ min, max, combo }: Wire["Pick"]) {
    if (combo || max === 1) return undefined;
    const count = picking.picked.length;
    return min === max ? t("table.picked", { count, max }) : t("table.pickRange", { min, max });
  }

  return (
    <form
      className="action"
      aria-label={glossary.name(name)}
      data-action={name}
      onSubmit={(event) => {
        event.preventDefault();
        submit(new FormData(event.currentTarget));
      }}
    >
      {available &&
        parameters.map((parameter) => (
          <Parameter
            key={parameter.name}
            parameter={parameter}
            tapped={new Map(Object.entries(cells)).get(parameter.name)}
          />
        ))}
      {available && pick && wanted(pick) && <span className="aside">{wanted(pick)}</span>}
      <button type="submit" className={pick || first ? "main" : undefined} disabled={!available || !complete}>
        {glossary.name(name)}
      </button>
    </form>
  );
}
