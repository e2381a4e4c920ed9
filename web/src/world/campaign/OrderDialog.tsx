import { useState } from "react";
import { Link, useLocation } from "wouter";
import type { Wire } from "../../api/client";
import { Dialog } from "../../ui/Dialog";
import { Field, Select } from "../../ui/Field";
import { duration, useSecondsTo } from "../clock";
import { type Order, rice, stone, useWorld } from "../context";
import { Deed } from "../parts/Deed";
import { DeedForm } from "../parts/DeedForm";
import { siegePath } from "../report/SiegeReport";
import { dotted, figure, local, nameIn } from "../say";
import { command } from "../server";
import { Outcome, useResult } from "./Journal";
import { useOrders } from "./orders";

/** Explains an order, and gives it now or reserves it. */
export function OrderDialog({ first, onClose }: { first: Order; onClose: () => void }) {
  const { t, content, briefing, general, goods } = useWorld();
  const { option, name, title, obstacle, promise, price } = useOrders();
  const result = useResult();
  const [, navigate] = useLocation();
  const [order, setOrder] = useState(first);
  const [done, setDone] = useState<Wire["WorldJournalEntry"]>();
  const left = useSecondsTo(briefing.nextMonthAt);
  const action = content.campaign.actions[order.action];
  const offered = option(order);
  // An option to recruit is for as many as possible, and fewer cost in proportion.
  const share = order.amount && offered?.score ? order.amount / offered.score : 1;
  const pay = [
    { itemKey: stone, quantity: action?.stones ?? 0 },
    { itemKey: rice, quantity: order.action === "recruit" ? 0 : (action?.rice ?? 0) },
  ].filter(({ quantity }) => quantity > 0);

  async function act() {
    const entry = await command("general/act", order);
    if (!entry.siegeId) return setDone(entry);
    onClose();
    navigate(siegePath(entry.siegeId));
  }

  if (done) {
    return (
      <Dialog key="done" title={title(order)} onClose={onClose}>
        <div role="status" className={done.result === "failed" ? "notice warning" : "notice"}>
          <strong>{result(done)}</strong>
          <Outcome entry={done} />
        </div>
        <p className="muted">{t("campaign.spentHint", { time: duration(left) })}</p>
        <Deed primary onClick={onClose}>
          {t("campaign.carryOn")}
        </Deed>
      </Dialog>
    );
  }
  return (
    <Dialog title={order.crewType ? name(order.action) : title(order)} onClose={onClose}>
      <p>
        {local(action?.description)}{" "}
        {local(content.effects.equipment.find(({ key }) => key === order.item)?.description)}
      </p>
      {order.action === "recruit" && <Levy order={order} onChange={setOrder} />}
      {order.action === "siege" && <Odds cityId={order.city} onLeave={onClose} />}
      {offered && (
        <strong>
          {dotted(
            promise(offered),
            price(Math.ceil(offered.cost * share)),
            pay.length > 0 && t("campaign.earns", { pay: goods(pay) }),
          )}
        </strong>
      )}
      <Deed
        primary
        bar={
          obstacle(order) ||
          (share > 1 && t("campaign.tooMany")) ||
          (general.acted && t("campaign.spent", { time: duration(left) }))
        }
        hint={t("campaign.takesTurn")}
        onClick={act}
      >
        {t("campaign.doNow")}
      </Deed>
      <Reserve order={order} onDone={onClose} />
    </Dialog>
  );
}

function Reserve({ order, onDone }: { order: Order; onDone: () => void }) {
  const { t, content, general } = useWorld();
  const [months, setMonths] = useState("1");
  const room = content.campaign.maxOrders - general.orders.length;

  async function reserve() {
    await command("general/orders", { orders: [...general.orders, ...Array<Order>(Number(months)).fill(order)] });
    onDone();
  }

  return (
    <div className="reserve">
      <DeedForm
        primary={general.acted}
        label={t("campaign.reserve")}
        bar={room <= 0 && t("campaign.ordersFull")}
        hint={t("campaign.reserveHint", { count: general.orders.length + 1 })}
        onSubmit={reserve}
      >
        <Field
          label={t("campaign.months")}
          type="number"
          required
          min={1}
          max={room}
          value={months}
          onChange={(event) => setMonths(event.target.value)}
        />
      </DeedForm>
    </div>
  );
}

function Levy({ order, onChange }: { order: Order; onChange: (order: Order) => void }) {
  const { t, content, general } = useWorld();
  const { crewTypes } = content.effects;
  const chosen = crewTypes.find(({ key }) => key === order.crewType);
  return (
    <>
      <div className="fields">
        <Select
          label={t("campaign.crewType")}
          value={order.crewType}
          onChange={(event) => onChange({ ...order, crewType: event.target.value })}
        >
          {crewTypes.map(({ key, name }) => (
            <option key={key} value={key}>
              {local(name)}
            </option>
          ))}
        </Select>
        <Field
          label={t("campaign.howMany")}
          type="number"
          min={1}
          placeholder={t("campaign.asMany")}
          value={order.amount ?? ""}
          onChange={(event) =>
            onChange({ ...order, amount: Math.max(Math.floor(Number(event.target.value)), 0) || undefined })
          }
        />
      </div>
      <p className="muted">
        {local(chosen?.description)}{" "}
        {chosen && t("campaign.crewFigures", { attack: chosen.attack, defence: chosen.defence })}
      </p>
      {general.crew > 0 && order.crewType !== general.crewType && (
        <p className="notice warning">
          {t("campaign.disbands", { troops: `${nameIn(crewTypes, general.crewType)} ×${figure(general.crew)}` })}
        </p>
      )}
    </>
  );
}

/** The two sides of a siege, and a way to try one at no cost. */
function Odds({ cityId, onLeave }: { cityId?: number; onLeave: () => void }) {
  const { t, map, general } = useWorld();
  const target = map.cities.find(({ id }) => id === cityId);
  return (
    target && (
      <div className="notice warning">
        <p>{t("campaign.yours", { ...general, crew: figure(general.crew) })}</p>
        <p>{t("campaign.theirs", { crew: figure(target.crew), defence: figure(target.figures.defence) })}</p>
        <Link href="/world/simulator" onClick={onLeave}>
          {t("simulator.title")}
        </Link>
      </div>
    )
  );
}
