import { useState } from "react";
import { Link, useLocation } from "wouter";
import { api, result, type Wire, type WorldEvents } from "../../api/client";
import { isolated, shownName } from "../../i18n/names";
import { Loading } from "../../ui/Loading";
import { type Person, useWorld } from "../context";
import { Icon } from "../parts/Icon";
import { Panel } from "../parts/Panel";
import { moment } from "../say";
import { useRead } from "../server";
import type { News } from "../useLive";
import { Rounds } from "./Rounds";

export function DuelReport({ id }: { id: number }) {
  const { t, content, goods } = useWorld();
  const { data: duel, error } = useRead(["reports", "duel", id], () =>
    result(api.GET("/api/world/pvp/{id}", { params: { path: { id } } })),
  );
  if (!duel) return <Loading error={error} />;
  const { attacker, defender, winner, loser, rewards, rounds } = duel;
  const side = ({ name, hp, attack }: Wire["WorldFighter"]) => ({
    name,
    full: hp,
    note: t("report.fighter", { hp, attack }),
  });
  const last = rounds.at(-1);
  return (
    <Panel
      title={t("report.beat", { winner: isolated(shownName(winner.name)), loser: isolated(shownName(loser.name)) })}
      icon="duels"
      aside={<span className="muted">{moment(duel.foughtAt)}</span>}
    >
      <Rounds
        sides={[side(attacker), side(defender)]}
        rounds={rounds.map((round) => ({
          number: round.round,
          standings: [
            { lost: round.defenderDamage, left: round.attackerHp },
            { lost: round.attackerDamage, left: round.defenderHp },
          ],
        }))}
      />
      {last?.attackerHp === last?.defenderHp && <p>{t("report.tie")}</p>}
      {rewards.length > 0 ? (
        <p className="notice">{t("report.prize", { name: isolated(shownName(winner.name)), prize: goods(rewards) })}</p>
      ) : (
        content.duels.prize.length > 0 && <p className="muted">{t("report.noPrize")}</p>
      )}
      <Link href="/world/duels">{t("report.toDuels")}</Link>
    </Panel>
  );
}

export function foughtIn({ winner, loser }: WorldEvents["combat_end"], { playerId }: Person) {
  return winner.playerId === playerId || loser.playerId === playerId;
}

/** Tells a challenger how their duel went, wherever they have gone meanwhile. */
export function DuelOver({ news }: { news: News[] }) {
  const { t, me } = useWorld();
  const [here] = useLocation();
  const [dismissed, dismiss] = useState(0);
  const duel = news
    .flatMap(({ type, data }) => (type === "combat_end" ? [data] : []))
    .findLast((duel) => foughtIn(duel, me));
  if (!duel || duel.combatId === dismissed) return null;
  const report = `/world/duels/${duel.combatId}`;
  if (here === report) dismiss(duel.combatId);
  const won = duel.winner.playerId === me.playerId;
  return (
    <div role="status" className={won ? "notice row" : "notice warning row"}>
      <Icon name="duels" />
      <strong className="grow">
        {won
          ? t("duels.won", { name: isolated(shownName(duel.loser.name)) })
          : t("duels.lost", { name: isolated(shownName(duel.winner.name)) })}
      </strong>
      <Link href={report} className="button">
        {t("report.read")}
      </Link>
      <button type="button" onClick={() => dismiss(duel.combatId)}>
        {t("notices.dismiss")}
      </button>
    </div>
  );
}
