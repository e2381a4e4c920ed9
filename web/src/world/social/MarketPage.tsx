import { useState } from "react";
import { api, result, type Wire } from "../../api/client";
import { ErrorNotice } from "../../ui/ErrorNotice";
import { Field, Select } from "../../ui/Field";
import { reveal } from "../../ui/reveal";
import { useTask } from "../../ui/useTask";
import { stone, useWorld } from "../context";
import { Deed } from "../parts/Deed";
import { DeedForm } from "../parts/DeedForm";
import { Listed, limit, Pager } from "../parts/Listed";
import { Name } from "../parts/Name";
import { Panel } from "../parts/Panel";
import { figure, local } from "../say";
import { command, useRead } from "../server";

function useMarket(query: { mine: true } | { itemKey: string; offset: number; limit: number }) {
  return useRead(["market", query], () => result(api.GET("/api/world/market", { params: { query } })));
}

export function MarketPage() {
  const { t, content, amount } = useWorld();
  const [query, setQuery] = useState({ itemKey: "", offset: 0, limit });
  const [bought, setBought] = useState<Wire["WorldSale"]>();
  const purchase = useTask();
  // A failure is shown here, since a lot that another has just bought takes its button away with it.
  const buy = (listingId: number) =>
    purchase.run(async () => {
      setBought(undefined);
      setBought(await command("market/buy", { listingId }));
    });
  const all = useMarket(query);
  const own = useMarket({ mine: true });
  return (
    <div className="world-columns">
      <Panel title={t("market.forSale")} icon="market">
        <Select
          label={t("market.show")}
          value={query.itemKey}
          onChange={(event) => setQuery({ itemKey: event.target.value, offset: 0, limit })}
        >
          <option value="">{t("market.everything")}</option>
          {content.items
            .filter(({ key }) => key !== stone)
            .map(({ key, name }) => (
              <option key={key} value={key}>
                {t("market.cheapest", { item: local(name) })}
              </option>
            ))}
        </Select>
        <ErrorNotice error={purchase.error} />
        {bought && (
          <p ref={reveal} role="status" className="notice">
            {t("market.bought", { goods: amount(bought.quantity, bought.itemKey), price: amount(bought.price) })}
          </p>
        )}
        <Listed items={all.data?.listings} error={all.error} empty={t("market.empty")}>
          {(lot) => <Lot key={lot.listingId} lot={lot} onBuy={buy} />}
        </Listed>
        <Pager offset={query.offset} total={all.data?.total} onTurn={(offset) => setQuery({ ...query, offset })} />
      </Panel>
      <div className="stack">
        <Sell lots={own.data?.total ?? 0} />
        <Panel title={t("market.own")}>
          <Listed items={own.data?.listings} error={own.error} empty={t("market.noneOwn")}>
            {(lot) => <Lot key={lot.listingId} lot={lot} onBuy={buy} />}
          </Listed>
        </Panel>
      </div>
    </div>
  );
}

function Lot({ lot, onBuy }: { lot: Wire["WorldListing"]; onBuy: (listingId: number) => Promise<void> }) {
  const { t, me, amount, lacks } = useWorld();
  const { listingId, quantity, price } = lot;
  const goods = amount(quantity, lot.itemKey);
  return (
    <li className="row">
      <div className="grow">
        <strong>{goods}</strong>
        <p>
          {t("market.price", { price: amount(price) })}{" "}
          {quantity > 1 && <span className="muted">{t("market.each", { each: price / quantity })}</span>}
        </p>
        <Name playerId={lot.sellerId} name={lot.sellerName} />
      </div>
      {lot.sellerId === me.playerId ? (
        <Deed about={goods} onClick={() => command("market/cancel", { listingId })}>
          {t("market.takeBack")}
        </Deed>
      ) : (
        <Deed
          primary
          about={goods}
          bar={lacks(price)}
          // The list is live, so another lot may have slid under the pointer.
          onClick={() => confirm(t("market.buySure", { goods, price: amount(price) })) && onBuy(listingId)}
        >
          {t("market.buy")}
        </Deed>
      )}
    </li>
  );
}

function Sell({ lots }: { lots: number }) {
  const { t, me, content, item, held, amount } = useWorld();
  const { feePercent, minFee, maxPrice, maxListings } = content.market;
  const wares = me.inventory.map(({ itemKey }) => itemKey).filter((key) => key !== stone);
  const [form, setForm] = useState({ itemKey: "", quantity: "1", price: "" });
  const itemKey = wares.includes(form.itemKey) ? form.itemKey : (wares[0] ?? "");
  const [quantity, price] = [Number(form.quantity), Number(form.price)];
  const fee = Math.min(Math.max(Math.floor((price * feePercent) / 100), minFee), price);
  const edit = (field: keyof typeof form) => (event: { target: { value: string } }) =>
    setForm({ ...form, [field]: event.target.value });

  async function list() {
    await command("market/list", { itemKey, quantity, price });
    setForm((typed) => (typed === form ? { itemKey, quantity: "1", price: "" } : typed)); // unless the next is being typed
  }

  return (
    <Panel title={t("market.sell")} className="selling" icon="bag">
      <DeedForm
        primary
        label={t("market.list")}
        bar={
          (!itemKey && t("market.nothingToSell")) || (lots >= maxListings && t("market.tooMany", { most: maxListings }))
        }
        hint={
          price > 0
            ? t("market.proceeds", { proceeds: amount(price - fee), fee: figure(fee) })
            : t("market.fee", { feePercent })
        }
        onSubmit={list}
      >
        <Select label={t("market.item")} value={itemKey} onChange={edit("itemKey")}>
          {wares.map((key) => (
            <option key={key} value={key}>
              {item(key)} ({figure(held(key))})
            </option>
          ))}
        </Select>
        <Field
          label={t("market.quantity")}
          type="number"
          required
          min={1}
          max={held(itemKey)}
          value={form.quantity}
          onChange={edit("quantity")}
        />
        <Field
          label={t("market.lotPrice")}
          type="number"
          required
          min={1}
          max={maxPrice}
          value={form.price}
          onChange={edit("price")}
        />
      </DeedForm>
    </Panel>
  );
}
