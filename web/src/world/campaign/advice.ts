import type { Wire } from "../../api/client";
import { type Order, useWorld } from "../context";
import { local } from "../say";
import { useOrders } from "./orders";

/** Whether a banner is that of the reader's side. */
export function isOwn(holder: Wire["WorldBanner"] | undefined, me: Wire["WorldProfile"]) {
  return holder !== undefined && (holder.sectId ? holder.sectId === me.sect?.sectId : holder.playerId === me.playerId);
}

/** What a rough and cautious eye makes of a city, in soldiers. */
const strength = ({ crew, figures }: Wire["WorldCity"]) => crew + 10 * figures.defence;

const drilled = 65;

/** A sound next order and the reason for it, leading a newcomer to their first city and on from there. */
export function useAdvice(): { why: string; order: Order } | undefined {
  const { t, map, general } = useWorld();
  const { option, obstacle } = useOrders();
  const [target] = map.cities
    .filter(({ id }) => option({ action: "siege", city: id }))
    .toSorted((a, b) => strength(a) - strength(b));
  const needed = target ? 1.5 * strength(target) : general.maxCrew;
  const recruit = { action: "recruit", crewType: general.crewType };
  const worthRaising = (option(recruit)?.score ?? 0) >= general.maxCrew / 10;
  const steps: [due: boolean, why: string, order: Order][] = [
    [general.injury >= 20, t("advice.rest"), { action: "rest" }],
    [general.crew < needed && worthRaising, t(general.crew ? "advice.reinforce" : "advice.recruit"), recruit],
    [Math.min(general.train, general.atmos) < drilled, t("advice.train"), { action: "train" }],
    [general.rice < general.crew / 100, t("advice.farm"), { action: "agriculture" }],
    [general.crew >= needed, t("advice.siege", { city: local(target?.name) }), { action: "siege", city: target?.id }],
    [true, t("advice.trade"), { action: "commerce" }],
  ];
  const [, why, order] = steps.find(([due, , order]) => due && !obstacle(order)) ?? [];
  return why && order ? { why, order } : undefined;
}
