import { useTranslation } from "react-i18next";
import { useGlossary } from "../../i18n/glossary";
import { type Player, type Scene, table } from "../scene";
import { Board } from "./Board";
import { isBookkeeping, useZones, variablesOf } from "./belongings";
import type { Seating } from "./seating";
import { tint } from "./Token";
import { isTrick, Trick } from "./Trick";
import { Variable } from "./Variable";
import { Zone } from "./Zone";

/** What belongs to the table or to a team. */
export function Centre({ scene, seating }: { scene: Scene; seating: Seating<Player> }) {
  const { t } = useTranslation();
  // An empty pile that is face down, such as a deck that has been dealt out, tells nobody anything.
  const zones = useZones(scene, table).filter(({ count, seenBy }) => count > 0 || seenBy === "everyone");
  const teams = [...new Set(scene.players.flatMap(({ team }) => team ?? []))];
  const variables = variablesOf(scene, table).map((variable) => <Variable key={variable.name} variable={variable} />);
  return (
    <div className="centre">
      {teams.length > 0 && (
        <div className="facts">
          {teams.map((team) => (
            <Team key={team} team={team} scene={scene} />
          ))}
        </div>
      )}
      {isBookkeeping(scene) ? (
        <details className="bookkeeping">
          <summary>{t("table.variables")}</summary>
          <div className="facts">{variables}</div>
        </details>
      ) : (
        variables.length > 0 && <div className="facts">{variables}</div>
      )}
      <div className="commons">
        {scene.boards.map((board) => (
          <Board key={board.name} board={board} scene={scene} />
        ))}
        {zones.map((zone) =>
          isTrick(zone, scene) ? (
            <Trick key={zone.name} {...{ zone, scene, seating }} />
          ) : (
            <Zone key={zone.name} zone={zone} scene={scene} captioned />
          ),
        )}
      </div>
    </div>
  );
}

function Team({ team, scene }: { team: number; scene: Scene }) {
  const name = useGlossary().team(team);
  const owner = { ownerId: "", team };
  const zones = useZones(scene, owner).filter(({ count }) => count > 0);
  return (
    <section className="team-plate" aria-label={name}>
      <h2 className="fact side" style={tint(team - 1)}>
        {name}
      </h2>
      {variablesOf(scene, owner).map((variable) => (
        <Variable key={variable.name} variable={variable} />
      ))}
      {zones.map((zone) => (
        <Zone key={zone.name} zone={zone} scene={scene} captioned />
      ))}
    </section>
  );
}
