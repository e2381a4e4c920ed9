import { Link } from "wouter";
import { stone, useWorld } from "../context";
import { Listed } from "../parts/Listed";
import { Panel } from "../parts/Panel";
import { figure, local } from "../say";

export function Inventory() {
  const { t, me, content, item } = useWorld();
  return (
    <Panel
      title={t("character.inventory")}
      icon="bag"
      aside={<Link href="/world/market">{t("character.toMarket")}</Link>}
    >
      <Listed
        items={me.inventory.toSorted((a, b) => Number(b.itemKey === stone) - Number(a.itemKey === stone))}
        empty={t("character.emptyBag")}
      >
        {({ itemKey, quantity }) => (
          <li key={itemKey}>
            <p className="row spread">
              <strong>{item(itemKey)}</strong> ×{figure(quantity)}
            </p>
            <p className="muted">{local(content.items.find(({ key }) => key === itemKey)?.description)}</p>
          </li>
        )}
      </Listed>
    </Panel>
  );
}
