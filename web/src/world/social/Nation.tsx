import { useState } from "react";
import { Link } from "wouter";
import type { Wire } from "../../api/client";
import { Field, Select } from "../../ui/Field";
import { rice, stone, useWorld } from "../context";
import { DeedForm } from "../parts/DeedForm";
import { Facts } from "../parts/Facts";
import { Panel } from "../parts/Panel";
import { TraitSelect } from "../parts/TraitSelect";
import { dotted, figure, local, signed } from "../say";
import { command } from "../server";

type Props = { nation: Wire["WorldNation"] };

/** A sect's cities, and the teaching that all its generals share. */
export function Nation({ nation }: Props) {
  const { t, me, content, briefing, city } = useWorld();
  const [type, setType] = useState(nation.type);
  const taught = content.effects.nationTypes.find(({ key }) => key === nation.type);
  const wait = nation.typeFreeAt - briefing.turn;
  return (
    <Panel title={nation.name} icon="sect">
      <Link href="/world/map">
        {nation.cities.length > 0
          ? t("sect.holds", { cities: dotted(...nation.cities.map(city)) })
          : t("sect.noCities")}
      </Link>
      {nation.leaderId === me.playerId ? (
        <DeedForm
          primary
          label={t("sect.proclaim")}
          bar={wait > 0 ? t("campaign.bound", { count: wait }) : type === nation.type && t("campaign.unchanged")}
          hint={t("campaign.binds", { count: content.campaign.choiceMonths })}
          onSubmit={() => command("nation/type", { type })}
        >
          <TraitSelect
            label={t("sect.teaching")}
            entries={content.effects.nationTypes}
            value={type}
            onChange={setType}
          />
        </DeedForm>
      ) : (
        <p>
          <strong>{dotted(t("sect.teaching"), taught ? local(taught.name) : t("world.none"))}</strong>{" "}
          {local(taught?.description)}
        </p>
      )}
    </Panel>
  );
}

export function Treasury({ nation }: Props) {
  const { t, me, item, held, amount } = useWorld();
  const [form, setForm] = useState({ to: "", itemKey: stone, quantity: "" });
  const { itemKey } = form;
  const playerId = nation.generals.find((general) => general.playerId === Number(form.to))?.playerId;
  const quantity = Number(form.quantity);
  const most = playerId ? (itemKey === stone ? nation.stones : nation.rice) : held(itemKey);
  const edit = (field: keyof typeof form) => (event: { target: { value: string } }) =>
    setForm({ ...form, [field]: event.target.value });
  const store = (now: number, income: number) => t("sect.store", { now: figure(now), income: signed(income) });

  async function pay() {
    await (playerId
      ? command("nation/grant", { playerId, itemKey, quantity })
      : command("nation/donate", { itemKey, quantity }));
    setForm((typed) => (typed === form ? { ...form, quantity: "" } : typed)); // unless the next is being typed
  }

  return (
    <Panel title={t("sect.treasury")} icon="stone">
      <Facts
        of={[
          [item(stone), store(nation.stones, nation.income.stones)],
          [item(rice), store(nation.rice, nation.income.rice)],
        ]}
      />
      <DeedForm
        label={t(playerId ? "sect.grant" : "sect.donate")}
        bar={most < Math.max(quantity, 1) && t("sect.only", { goods: amount(most, itemKey) })}
        onSubmit={pay}
      >
        {nation.leaderId === me.playerId && (
          <Select label={t("sect.payTo")} value={form.to} onChange={edit("to")}>
            <option value="">{t("sect.treasury")}</option>
            {nation.generals.map(({ playerId, name }) => (
              <option key={playerId} value={playerId}>
                {name}
              </option>
            ))}
          </Select>
        )}
        <Select label={t("market.item")} value={itemKey} onChange={edit("itemKey")}>
          {[stone, rice].map((key) => (
            <option key={key} value={key}>
              {item(key)}
            </option>
          ))}
        </Select>
        <Field
          label={t("market.quantity")}
          type="number"
          required
          min={1}
          value={form.quantity}
          onChange={edit("quantity")}
        />
      </DeedForm>
    </Panel>
  );
}
