import { useTranslation } from "react-i18next";
import { nodes } from "../design";
import { useStudio } from "../useStudio";
import { AddButton } from "./controls";
import { cardStaples } from "./staples";

/** A design with more nodes than this lacks those parts on purpose. */
const youngFlow = 5;

/** One click each for what most card games have, while the design lacks it, and then the way on to the flow. */
export function QuickStart() {
  const { t } = useTranslation();
  const { design, change, select } = useStudio();
  const lacking = cardStaples(design);
  const steps = [...nodes(design)].length;
  const leadsOn = steps === 0 && [design.zones, design.variables, design.boards].some((parts) => parts?.length);
  if (steps > youngFlow || (lacking.length === 0 && !leadsOn)) return null;
  return (
    <section className="parts-start" aria-label={t("parts.quickStart")} tabIndex={-1}>
      {lacking.length > 0 && <p>{t("parts.quickStart")}</p>}
      <div className="part-chips">
        {lacking.map(({ key, add }) => (
          <AddButton
            key={key}
            onClick={({ currentTarget }) => {
              currentTarget.closest("section")?.focus({ preventScroll: true }); // as this button is about to go
              change(add);
            }}
          >
            {t(`parts.${key}`)}
          </AddButton>
        ))}
        {leadsOn && (
          <button type="button" className="primary" onClick={() => select({ flow: "main" })}>
            {t("parts.toFlow")}
          </button>
        )}
      </div>
    </section>
  );
}
