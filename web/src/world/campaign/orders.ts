import type { Wire } from "../../api/client";
import { useGlossary } from "../../i18n/glossary";
import { type Order, useWorld } from "../context";
import { dotted, figure, local, nameIn, percent, signed } from "../say";

/** A city's figures. Each is also the domestic action that raises it. */
export const figures = [
  "agriculture",
  "commerce",
  "security",
  "technology",
  "wall",
  "defence",
  "population",
  "trust",
] as const;

/** Words for orders, and the server's verdict on each. The page judges none by itself. */
export function useOrders() {
  const { t, content, briefing, city, amount, lacks } = useWorld();
  const glossary = useGlossary();
  const { actions } = content.campaign;

  const option = ({ action, city, item, crewType }: Order) =>
    briefing.options.find(
      ({ order }) =>
        order.action === action && order.city === city && order.item === item && order.crewType === crewType,
    );

  const name = (action: string) => local(actions[action]?.name) || action;

  const title = ({ action, city: id, item, crewType, amount }: Order) =>
    dotted(
      name(action),
      city(id),
      item && nameIn(content.effects.equipment, item),
      crewType && nameIn(content.effects.crewTypes, crewType) + (amount ? ` ×${figure(amount)}` : ""),
    );

  /** Why an order cannot be carried out from where the general stands, even with a turn to spend. */
  function obstacle(order: Order) {
    const { refusal, cost = 0 } = option(order) ?? {};
    if (refusal)
      return (
        (refusal.reason === "not_enough_stones" && lacks(cost)) || glossary.refusal(refusal.reason, refusal.message)
      );
    return !option(order) && t(order.city ? "campaign.tooFar" : "campaign.notNow");
  }

  /** What an option would do, in a few words. */
  function promise({ order: { action }, kind, score, chance }: Wire["WorldOption"]) {
    const raised = figures.find((one) => one === action);
    const effect = () => {
      if (!score) return false;
      if (raised) return `${t(`figures.${raised}`)} ${signed(score)}`;
      if (kind === "strategy") return t("campaign.destroys", { share: percent(score / 100) });
      if (action === "recruit") return t("campaign.upTo", { most: figure(score) });
      return action === "rest"
        ? `${t("campaign.injury")} ${signed(-score)}`
        : `${t("campaign.train")} ${signed(score)}`;
    };
    return dotted(effect(), chance && t("campaign.chance", { chance: percent(chance) }));
  }

  const price = (cost: number) =>
    cost !== 0 && t(cost > 0 ? "campaign.costs" : "campaign.fetches", { price: amount(Math.abs(cost)) });

  return { option, name, title, obstacle, promise, price };
}
