import { useTranslation } from "react-i18next";
import type { Wire } from "../../api/client";
import { useFigures } from "../../ui/figures";
import { Histogram } from "../../ui/Histogram";
import { AverageBattle } from "./AverageBattle";

const spreads = [
  ["attackerLosses", "attacker"],
  ["defenderLosses", "defenders"],
  ["wallDamage", "wall"],
  ["phases", undefined],
] as const;

export function Results({ summary }: { summary: Wire["BattleSummary"] }) {
  const { t } = useTranslation();
  const { whole, decimal } = useFigures();
  function describe({ mean, low, high, bins }: Wire["BattleSpread"]) {
    if (low === high) return t(bins.length > 1 ? "simulator.nearlyAlways" : "simulator.always", { value: whole(low) });
    return t("simulator.spread", { mean: (mean < 100 ? decimal : whole)(mean), low: whole(low), high: whole(high) });
  }
  return (
    <div className="simulator-results stack">
      {summary.course.length > 1 && <AverageBattle course={summary.course} />}
      <div className="simulator-spreads panel">
        {spreads.map(([name, side]) => (
          <div key={name} data-side={side}>
            <Histogram title={t(`simulator.${name}`)} summary={describe(summary[name])} bins={summary[name].bins} />
          </div>
        ))}
      </div>
      {summary.first.phases.length > 0 && <FirstBattle {...summary.first} />}
    </div>
  );
}

function FirstBattle({ phases }: Wire["BattleReport"]) {
  const { t } = useTranslation();
  const { whole } = useFigures();
  const damage = (blow: Wire["BattleBlow"], answer: Wire["BattleBlow"]) => (
    <td>
      {whole(blow.damage)}
      {blow.critical && <small>{t("simulator.critical")}</small>}
      {answer.avoided && <small>{t("simulator.avoided")}</small>}
    </td>
  );
  return (
    <details className="panel simulator-first">
      <summary>{t("simulator.first")}</summary>
      <table>
        <thead>
          <tr>
            {(["phase", "against", "dealt", "taken", "left"] as const).map((column) => (
              <th key={column} scope="col">
                {t(`simulator.${column}`)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {phases.map(({ defender, attack, defence }, i) => (
            <tr key={i}>
              <th scope="row">{i + 1}</th>
              <td>{defender < 0 ? t("simulator.wall") : t("simulator.defender", { number: defender + 1 })}</td>
              {damage(attack, defence)}
              {damage(defence, attack)}
              <td>
                {whole(attack.left)} : {whole(defence.left)}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </details>
  );
}
