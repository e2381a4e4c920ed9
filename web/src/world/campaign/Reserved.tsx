import { ErrorNotice } from "../../ui/ErrorNotice";
import { useTask } from "../../ui/useTask";
import { type Order, useWorld } from "../context";
import { Listed } from "../parts/Listed";
import { Panel } from "../parts/Panel";
import { command } from "../server";
import { useOrders } from "./orders";

/** The orders for the coming months, which can be brought forward or struck out. */
export function Reserved() {
  const { t, briefing, general } = useWorld();
  const { orders } = general;
  const { title } = useOrders();
  const task = useTask();
  const save = (orders: Order[]) => task.busy || task.run(() => command("general/orders", { orders }));
  const months = orders.map((order, index) => {
    const since = briefing.month + index; // counting this January as 0
    return { order, index, year: briefing.year + Math.floor(since / 12), month: (since % 12) + 1 };
  });
  const clear = (
    <button type="button" className="quiet" onClick={() => save([])}>
      {t("campaign.clear")}
    </button>
  );
  return (
    <Panel title={t("campaign.reserved")} className="reserved" aside={orders.length > 1 && clear}>
      <Listed items={months} empty={t("campaign.noOrders")}>
        {({ order, index, year, month }) => (
          <li key={index} className="row">
            <p className="grow">
              <strong>{title(order)}</strong> <span className="muted">{t("campaign.date", { year, month })}</span>
            </p>
            {index > 0 && (
              <button
                type="button"
                aria-label={t("campaign.sooner", { order: title(order) })}
                onClick={() => save(orders.toSpliced(index, 1).toSpliced(index - 1, 0, order))}
              >
                ↑
              </button>
            )}
            <button
              type="button"
              aria-label={t("campaign.strike", { order: title(order) })}
              onClick={() => save(orders.toSpliced(index, 1))}
            >
              ×
            </button>
          </li>
        )}
      </Listed>
      <ErrorNotice error={task.error} />
    </Panel>
  );
}
