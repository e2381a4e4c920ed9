import { Link } from "wouter";
import { stone, useWorld } from "../context";
import { Deed } from "../parts/Deed";
import { Listed } from "../parts/Listed";
import { Panel } from "../parts/Panel";
import { figure, local } from "../say";
import { command } from "../server";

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
        {({ itemKey, quantity }) => {
          const { description, exp } = content.items.find(({ key }) => key === itemKey) ?? {};
          return (
            <li key={itemKey}>
              <p className="row spread">
                <strong>{item(itemKey)}</strong> ×{figure(quantity)}
              </p>
              <p className="muted">{local(description)}</p>
              {exp && (
                <Deed
                  hint={t("character.teaches", { exp: figure(exp) })}
                  onClick={() => command("item/use", { itemKey })}
                >
                  {t("character.use", { item: item(itemKey) })}
                </Deed>
              )}
            </li>
          );
        }}
      </Listed>
    </Panel>
  );
}
