import { Link } from "wouter";
import { api, result, type Wire } from "../../api/client";
import { isolated, shownName } from "../../i18n/names";
import { Vitals } from "../character/Vitals";
import { useWorld } from "../context";
import { Listed } from "../parts/Listed";
import { Panel } from "../parts/Panel";
import { PlayerRow } from "../parts/PlayerRow";
import { dotted, moment } from "../say";
import { useRead } from "../server";
import { Challenge } from "./Challenges";
import { usePlayerSearch } from "./players";

export function useDuels() {
  return useRead(["duels"], () => result(api.GET("/api/world/pvp/history")));
}

export function DuelsPage() {
  const { t, content, goods } = useWorld();
  const { list, field } = usePlayerSearch();
  const { data: duels, error } = useDuels();
  const { prize, challengeSeconds } = content.duels;
  return (
    <div className="world-columns">
      <Panel title={t("duels.opponents")} icon="duels">
        <p className="muted">
          {t("duels.rules", { seconds: challengeSeconds })}{" "}
          {prize.length > 0 && t("duels.prize", { prize: goods(prize) })}
        </p>
        <input {...field} />
        <Listed {...list}>
          {(player) => (
            <PlayerRow key={player.playerId} player={player} note={t("duels.strength", { ...player })}>
              <Challenge player={player} />
            </PlayerRow>
          )}
        </Listed>
      </Panel>
      <div className="stack">
        <Vitals />
        <Panel title={t("duels.history")}>
          <Listed items={duels} error={error} empty={t("duels.none")}>
            {(duel) => <PastDuel key={duel.combatId} duel={duel} />}
          </Listed>
        </Panel>
      </div>
    </div>
  );
}

function PastDuel({ duel: { combatId, winner, loser, rounds, foughtAt } }: { duel: Wire["WorldDuel"] }) {
  const { t, me } = useWorld();
  const won = winner.playerId === me.playerId;
  return (
    <li>
      <Link href={`/world/duels/${combatId}`}>
        {won
          ? t("duels.won", { name: isolated(shownName(loser.name)) })
          : t("duels.lost", { name: isolated(shownName(winner.name)) })}
      </Link>
      <p className="muted">{dotted(t("report.rounds", { count: rounds.length }), moment(foughtAt))}</p>
    </li>
  );
}
