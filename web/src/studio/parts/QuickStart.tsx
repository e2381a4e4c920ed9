import { useTranslation } from "react-i18next";
import { type Design, nodes } from "../design";
import { useStudio } from "../useStudio";
import { AddButton } from "./controls";
import { add, decks, variables, zones } from "./presets";

/** A design with more nodes than this lacks those parts on purpose. */
const youngFlow = 5;

/** One click each for what most card games have, while the design lacks it. */
export function QuickStart() {
  const { t } = useTranslation();
  const { design, change } = useStudio();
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
  if (lacking.length === 0 || [...nodes(design)].length > youngFlow) return null;
  return (
    <section className="parts-start" aria-label={t("parts.quickStart")} tabIndex={-1}>
      <p>{t("parts.quickStart")}</p>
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
      </div>
    </section>
  );
}
