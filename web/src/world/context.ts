import { createContext, use } from "react";
import { useTranslation } from "react-i18next";
import type { Wire } from "../api/client";
import { dotted, figure, local, nameIn } from "./say";

/** The two items that the rules themselves know of. */
export const stone = "spirit_stone";
export const rice = "rice";

export type Person = Wire["WorldPerson"];
export type Order = Wire["WorldOrder"];

type World = {
  content: Wire["WorldContent"];
  me: Wire["WorldProfile"];
  map: Wire["WorldMap"];
  briefing: Wire["WorldBriefing"];
  /** Opens a player's card. */
  meet: (person: Person) => void;
  /** Opens an order, to be given now or reserved. */
  plan: (order: Order) => void;
};

export const WorldContext = createContext<World | null>(null);

/** The world and the reader's character, with the words for what the content names. */
export function useWorld() {
  const { t } = useTranslation();
  const world = use(WorldContext);
  if (!world) throw new Error("useWorld is for the pages of a character");
  const { content, me } = world;
  const item = (key: string) => nameIn(content.items, key);
  const realm = (key: string) => nameIn(content.realms, key);
  const amount = (quantity: number, itemKey = stone) =>
    `${item(itemKey)} ×${figure(quantity)}`.replaceAll(" ", "\u00a0");
  const held = (itemKey: string) => me.inventory.find((goods) => goods.itemKey === itemKey)?.quantity ?? 0;
  return {
    ...world,
    t,
    item,
    realm,
    amount,
    held,
    general: world.briefing.general,
    city: (id?: number) => local(world.map.cities.find((city) => city.id === id)?.name),
    goods: (list: Wire["WorldGoods"][]) => dotted(...list.map(({ quantity, itemKey }) => amount(quantity, itemKey))),
    standing: (of: { realm: string; level: number }) => dotted(realm(of.realm), t("world.level", { level: of.level })),
    /** Says why the character cannot pay a price, if it cannot. */
    lacks: (price: number) =>
      held(stone) < price && t("world.lacks", { price: amount(price), held: figure(held(stone)) }),
  };
}
