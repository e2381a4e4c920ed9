import { Fragment } from "react";
import type { Wire } from "../../api/client";
import { isolated } from "../../i18n/names";
import { isOwn } from "../campaign/advice";
import { OrderTile } from "../campaign/OrderTile";
import { figures, useOrders } from "../campaign/orders";
import { rice, useWorld } from "../context";
import { Facts } from "../parts/Facts";
import { Meter } from "../parts/Meter";
import { Panel } from "../parts/Panel";
import { dotted, local, nameIn } from "../say";

/** A city, with all that can be done in it or to it. */
export function City({ city }: { city: Wire["WorldCity"] }) {
  const { t, content, me, map, general, amount, plan } = useWorld();
  const { id, holder, haven, income, spoils, treasure } = city;
  const here = id === general.cityId;
  const { name: actionName, obstacle } = useOrders();
  const unwelcome = here && figures.map((action) => obstacle({ action })).find(Boolean);
  const hostile = !haven && !isOwn(holder, me);
  // Of all the actions, only strategies harm a city's figures.
  const strategies = Object.entries(content.campaign.actions).filter(([, { harms }]) => harms?.length);
  const standing = holder
    ? t("city.heldBy", { side: isolated(holder.name) })
    : t(haven ? "city.haven" : "city.neutral");
  return (
    <Panel
      title={local(city.name)}
      icon="sect"
      className="city-panel"
      aside={<span className="muted">{dotted(here && t("city.here"), standing)}</span>}
    >
      {haven ? (
        <p className="muted">{t("city.havenHint")}</p>
      ) : (
        <Facts
          of={[
            [t("city.garrison"), city.crew],
            [t("city.income"), dotted(amount(income.stones), amount(income.rice, rice))],
            ...(spoils > 0 ? [[t("city.spoils"), amount(spoils)] as const] : []),
            ...(treasure ? [[t("city.treasure"), nameIn(content.effects.equipment, treasure)] as const] : []),
          ]}
        />
      )}
      {(hostile || !here) && (
        <div className="tiles">
          {hostile && <OrderTile order={{ action: "siege", city: id }} note={t("city.toTake")} />}
          {!here && <OrderTile order={{ action: "move", city: id }} note={t("city.toGo")} />}
          {hostile && strategies.map(([action]) => <OrderTile key={action} order={{ action, city: id }} />)}
        </div>
      )}
      {here && <h3>{t("city.develop")}</h3>}
      {unwelcome && <p className="muted">{unwelcome}</p>}
      <div className={here ? "city-figures worked" : "city-figures"}>
        {figures.map((name) => (
          <Fragment key={name}>
            <Meter label={t(`figures.${name}`)} value={city.figures[name]} max={map.limits[name]} />
            {here && (
              <button
                type="button"
                className="order-tile"
                data-barred={obstacle({ action: name }) ? "" : undefined}
                onClick={() => plan({ action: name })}
              >
                <strong>{actionName(name)}</strong>
              </button>
            )}
          </Fragment>
        ))}
      </div>
    </Panel>
  );
}
