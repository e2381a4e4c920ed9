import { useRef } from "react";
import { useTranslation } from "react-i18next";
import type { Wire } from "../../api/client";
import { Amount } from "./Amount";
import { ForceFields } from "./ForceFields";

type Plan = Wire["BattlePlan"];

type Props = { setup: Wire["Simulator"]; plan: Plan; onChange: (plan: Plan) => void; absent: number[] };

export function PlanForm({ setup, plan, onChange, absent }: Props) {
  const { t } = useTranslation();
  const adder = useRef<HTMLButtonElement>(null);
  const { limits, example } = setup;
  const { defenders } = plan;
  const change = (changed: Partial<Plan>) => onChange({ ...plan, ...changed });
  const full = defenders.length >= limits.defenders;
  const amount = (name: Exclude<keyof Plan, "attacker" | "defenders">, most: number, least = 0) => (
    <Amount
      label={t(`simulator.${name}`)}
      value={plan[name]}
      least={least}
      most={most}
      onChange={(value) => change({ [name]: value })}
    />
  );
  return (
    <div className="simulator-plan stack">
      <fieldset className="panel stack" data-side="attacker">
        <legend>{t("simulator.attacker")}</legend>
        <ForceFields setup={setup} force={plan.attacker} onChange={(attacker) => change({ attacker })} />
      </fieldset>
      {defenders.map((force, i) => (
        <fieldset key={i} className="panel stack" data-side="defenders">
          <legend>{t("simulator.defender", { number: i + 1 })}</legend>
          <button
            type="button"
            className="quiet"
            aria-label={t("simulator.removeDefender", { number: i + 1 })}
            onClick={() => {
              change({ defenders: defenders.toSpliced(i, 1) });
              adder.current?.focus();
            }}
          >
            {t("simulator.remove")}
          </button>
          <ForceFields setup={setup} force={force} onChange={(to) => change({ defenders: defenders.with(i, to) })} />
          {absent.includes(i) && <p className="notice warning">{t("simulator.absent")}</p>}
        </fieldset>
      ))}
      <button
        ref={adder}
        type="button"
        aria-disabled={full}
        onClick={() => full || change({ defenders: [...defenders, example.defenders[0] ?? plan.attacker] })}
      >
        {t("simulator.addDefender")}
      </button>
      <fieldset className="panel stack" data-side="wall">
        <legend>{t("simulator.city")}</legend>
        <div className="simulator-fields">
          {amount("cityDefence", limits.crew)}
          {amount("cityWall", limits.crew)}
          {amount("yearsElapsed", limits.years)}
        </div>
        <p className="muted">{t("simulator.aboutCity")}</p>
      </fieldset>
      <fieldset className="panel stack">
        <legend>{t("simulator.trial")}</legend>
        <div className="simulator-fields">
          {amount("battles", limits.battles, 1)}
          {amount("seed", 2 ** 32 - 1)}
        </div>
        <p className="muted">{t("simulator.aboutSeed")}</p>
      </fieldset>
    </div>
  );
}
