import { ErrorNotice } from "../../ui/ErrorNotice";
import { Select } from "../../ui/Field";
import { useTask } from "../../ui/useTask";
import { useWorld } from "../context";
import { Meter } from "../parts/Meter";
import { Panel } from "../parts/Panel";
import { nameIn } from "../say";
import { command } from "../server";
import { OrderTile } from "./OrderTile";

const never = 999;

export function Troops() {
  const { t, content, general } = useWorld();
  const { crewType, crew, maxCrew, train, atmos, injury, defenceThreshold, defends } = general;
  const task = useTask();
  const thresholds = [...new Set([0, 40, 60, 80, never, defenceThreshold])].toSorted((a, b) => a - b);
  const policy = (threshold: number) =>
    threshold === never ? t("campaign.never") : threshold ? t("campaign.from", { threshold }) : t("campaign.always");
  return (
    <Panel title={t("campaign.troops")} icon="duels">
      <Meter label={nameIn(content.effects.crewTypes, crewType)} value={crew} max={maxCrew} />
      <div className="tiles pairs">
        <Meter label={t("campaign.train")} value={train} max={100} tone="gold" />
        <Meter label={t("campaign.atmos")} value={atmos} max={100} tone="gold" />
        <OrderTile order={{ action: "recruit", crewType }} />
        <OrderTile order={{ action: "train" }} />
        {injury > 0 && <OrderTile order={{ action: "rest" }} note={t("campaign.injured", { injury })} />}
      </div>
      <Select
        label={t("campaign.defend")}
        hint={t(defends ? "campaign.defends" : "campaign.standsAside")}
        value={defenceThreshold}
        onChange={({ target }) => {
          const threshold = Number(target.value);
          if (threshold === never && !confirm(t("campaign.neverSure"))) return;
          task.run(() => command("general/defence", { threshold }));
        }}
      >
        {thresholds.map((threshold) => (
          <option key={threshold} value={threshold}>
            {policy(threshold)}
          </option>
        ))}
      </Select>
      <ErrorNotice error={task.error} />
    </Panel>
  );
}
