import { useTranslation } from "react-i18next";
import { type Design, nodes } from "../design";
import { useStudio } from "../useStudio";
import { AddButton } from "./controls";
import { add, decks, variables, zones } from "./presets";

/** A design with more nodes than this lacks those parts on purpose. */
const youngFlow = 5;

/** One click each for what most card games have, while the design lacks it, and then the way on to the flow. */
export function QuickStart() {
  const { t } = useTranslation();
  const { design, change, select } = useStudio();
  const all = design.zones ?? [];
  const own = all.filter(({ owner }) => owner === "player");
  const offers = [
    ["deck-standard", all.some(({ cards }) => cards?.length), decks.standard],
    ["zone-hand", own.some(({ seenBy }) => seenBy === "owner"), (old: Design) => add(old, "zones", zones.hand)],
    ["zone-ownPile", own.some(({ seenBy }) => seenBy !== "owner"), (old: Design) => add(old, "zones", zones.ownPile)],
    [
      "zone-tablePile",
      all.some(({ owner, cards }) => owner === "table" && !cards?.length),
      (old: Design) => add(old, "zones", zones.tablePile),
    ],
    [
      "variable-score",
      design.variables?.some(({ name }) => name === "score"),
      (old: Design) => add(old, "variables", variables.score),
    ],
  ] as const;
  const lacking = offers.filter(([, has]) => !has);
  const steps = [...nodes(design)].length;
  const leadsOn = steps === 0 && lacking.length < offers.length;
  if (steps > youngFlow || (lacking.length === 0 && !leadsOn)) return null;
  return (
    <section className="parts-start" aria-label={t("parts.quickStart")} tabIndex={-1}>
      {lacking.length > 0 && <p>{t("parts.quickStart")}</p>}
      <div className="part-chips">
        {lacking.map(([key, , update]) => (
          <AddButton
            key={key}
            onClick={({ currentTarget }) => {
              currentTarget.closest("section")?.focus({ preventScroll: true }); // as this button is about to go
              change(update);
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
