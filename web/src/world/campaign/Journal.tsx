import { useState } from "react";
import { Link } from "wouter";
import type { Wire } from "../../api/client";
import { useGlossary } from "../../i18n/glossary";
import { rice, stone, useWorld } from "../context";
import { Listed } from "../parts/Listed";
import { Panel } from "../parts/Panel";
import { siegePath } from "../report/SiegeReport";
import { dotted, nameIn, signed } from "../say";
import { figures, useOrders } from "./orders";

type Entry = Wire["WorldJournalEntry"];

const atFirst = 5;

export function Journal() {
  const { t, briefing, city } = useWorld();
  const { title } = useOrders();
  const result = useResult();
  const [all, setAll] = useState(false);
  const suffered = ["besieged", "overrun", "ruined"];
  return (
    <Panel title={t("campaign.journal")}>
      <Listed items={briefing.journal.slice(0, all ? undefined : atFirst)} empty={t("campaign.noJournal")}>
        {(entry) => (
          <li key={entry.number}>
            <p className="row spread">
              <strong>{suffered.includes(entry.result) ? city(entry.order.city) : title(entry.order)}</strong>
              <span className="muted">{t("campaign.date", { ...entry })}</span>
            </p>
            <p>
              {result(entry)} {entry.siegeId && <Link href={siegePath(entry.siegeId)}>{t("report.read")}</Link>}
            </p>
            <div className="muted">
              <Outcome entry={entry} />
            </div>
          </li>
        )}
      </Listed>
      {!all && briefing.journal.length > atFirst && (
        <button type="button" className="show-more" onClick={() => setAll(true)}>
          {t("app.more")}
        </button>
      )}
    </Panel>
  );
}

/** Says how a turn went, and why if it was refused. */
export function useResult() {
  const { t } = useWorld();
  const glossary = useGlossary();
  return ({ result, refusal }: Entry) =>
    t(`results.${result}`, { why: refusal ? glossary.refusal(refusal.reason, refusal.message) : "" });
}

/** All that a turn changed. */
export function Outcome({ entry }: { entry: Entry }) {
  const { t, content, item } = useWorld();
  const gear = (key: string) => ({ item: nameIn(content.effects.equipment, key) });
  const change = (label: string, by?: number) => by && `${label}\u00a0${signed(by)}`;
  const own = ["crew", "train", "atmos", "injury", "experience", "dedication", "salary"] as const;
  return (
    <p>
      {dotted(
        ...figures.map((name) => change(t(`figures.${name}`), entry.figures?.[name])),
        change(item(stone), entry.stones),
        change(item(rice), entry.rice),
        ...own.map((name) => change(t(`campaign.${name}`), entry[name])),
        ...(entry.triggers ?? []).map((key) => t("campaign.used", gear(key))),
        ...(entry.consumed ?? []).map((key) => t("campaign.usedUp", gear(key))),
        entry.found && t("campaign.found", gear(entry.found)),
      )}
    </p>
  );
}
