import { OrderTile } from "../campaign/OrderTile";
import { useOrders } from "../campaign/orders";
import { useWorld } from "../context";
import { Panel } from "../parts/Panel";
import { dotted, local, nameIn } from "../say";

const slots = ["weapon", "horse", "book", "item"] as const;

/** Each slot with what is in it or, while it is empty, what the shop has for it. */
export function Equipment() {
  const { t, content, general } = useWorld();
  const { name: actionName } = useOrders();
  const { equipment } = content.effects;
  return (
    <Panel title={t("character.equipment")} icon="bag">
      <p className="muted">{t("character.equipmentHint")}</p>
      {slots.map((slot) => {
        const held = general.equipment.find((one) => one.slot === slot);
        const stock = equipment.filter((gear) => gear.slot === slot && !gear.notInShops);
        const worn =
          held &&
          dotted(nameIn(equipment, held.key), held.charges > 0 && t("character.charges", { count: held.charges }));
        return (
          <details key={slot} name="slot" className="slot">
            <summary>
              {t(`character.${slot}`)} <strong>{worn}</strong>{" "}
              {!worn && <span className="muted">{t("character.emptySlot")}</span>}
            </summary>
            <div className="tiles">
              {(held ? equipment.filter(({ key }) => key === held.key) : stock).map(({ key, name, description }) => (
                <OrderTile
                  key={key}
                  order={{ action: held ? "sell" : "buy", item: key }}
                  label={dotted(actionName(held ? "sell" : "buy"), local(name))}
                  note={local(description)}
                />
              ))}
            </div>
          </details>
        );
      })}
    </Panel>
  );
}
