import { Link } from "wouter";
import { api, result, type Wire } from "../../api/client";
import { isolated, shownName } from "../../i18n/names";
import { Loading } from "../../ui/Loading";
import { Outcome } from "../campaign/Journal";
import { useWorld } from "../context";
import { Panel } from "../parts/Panel";
import { dotted, figure, local, nameIn } from "../say";
import { useRead } from "../server";
import { Rounds, type Side } from "./Rounds";

export const siegePath = (id: number) => `/world/map/sieges/${id}`;

export function useSiegeTitle() {
  const { t, city } = useWorld();
  return ({ outcome, attacker, cityId }: Wire["WorldSiege"]) =>
    t(`report.${outcome}`, { name: isolated(shownName(attacker.name)), city: city(cityId) });
}

export function SiegeReport({ id }: { id: number }) {
  const { t, content, briefing } = useWorld();
  const title = useSiegeTitle();
  const { data: siege, error } = useRead(["reports", "siege", id], () =>
    result(api.GET("/api/world/sieges/{id}", { params: { path: { id } } })),
  );
  if (!siege) return <Loading error={error} />;
  const { attacker, defenders, wallHp, phases, lastCity } = siege.battle;
  const own = briefing.journal.find(({ siegeId }) => siegeId === id);

  const side = ({ name, crewType, crew, train, atmos }: Wire["WorldHost"]): Side => ({
    name: local(name),
    full: crew,
    note: dotted(
      `${nameIn(content.effects.crewTypes, crewType)} ×${figure(crew)}`,
      t("report.drill", { train, atmos }),
    ),
  });
  const wall: Side = { name: t("report.wall"), full: wallHp, note: t("report.wallHp", { hp: figure(wallHp) }) };
  const standing = ({ left, critical, avoided }: Wire["BattleBlow"], other: Wire["BattleBlow"]) => ({
    lost: other.damage,
    left,
    feats: [...(critical ? [t("report.critical")] : []), ...(avoided ? [t("report.avoided")] : [])],
  });
  const rounds = phases.map(({ defender, attack, defence }, index) => ({
    defender,
    number: index + 1,
    standings: [standing(attack, defence), standing(defence, attack)] as const,
  }));

  return (
    <Panel title={title(siege)} icon="map" aside={<span className="muted">{t("campaign.date", { ...siege })}</span>}>
      {[...new Set(phases.map(({ defender }) => defender))].map((index, bout) => {
        const defender = defenders[index];
        return (
          <Rounds
            key={index}
            sides={[{ ...side(attacker), ...(bout > 0 && { note: undefined }) }, defender ? side(defender) : wall]}
            rounds={rounds.filter((round) => round.defender === index)}
          />
        );
      })}
      <div className={siege.outcome === "conquered" ? "notice" : "notice warning"}>
        <p>
          {t(`report.${siege.outcome}Why`, { side: isolated(siege.banner.name) })}{" "}
          {lastCity && t("report.lastCity", { side: isolated(siege.holder?.name ?? "") })}
        </p>
        {own && <Outcome entry={own} />}
      </div>
      <p className="row spread">
        <Link href="/world/map">{t("report.toMap")}</Link>
        <Link href="/world/simulator">{t("simulator.title")}</Link>
      </p>
    </Panel>
  );
}
