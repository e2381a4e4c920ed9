import { useState } from "react";
import type { Wire } from "../../api/client";
import { duration, useSecondsTo } from "../clock";
import { useWorld } from "../context";
import { Deed } from "../parts/Deed";
import { Panel } from "../parts/Panel";
import { dotted, local, percent } from "../say";
import { command } from "../server";

export function Exploration() {
  const { t, me, content, goods } = useWorld();
  const { finds } = content.exploration;
  const [last, setLast] = useState<Wire["WorldDiscovery"]>();
  const found = finds.find(({ event }) => event === last?.event);
  const wait = Math.max(useSecondsTo(me.exploreReadyAt), 0);
  const weights = finds.reduce((sum, { weight }) => sum + weight, 0);
  return (
    <Panel title={t("character.exploration")} icon="explore" className="explore">
      <div role="status">
        {last && found ? (
          <p className={last.rewards.length > 0 ? "notice" : "notice warning"}>
            {local(found.description)} <strong>{goods(last.rewards)}</strong>
          </p>
        ) : (
          <p>{t("character.explorationHint")}</p>
        )}
      </div>
      <p className="muted">
        {dotted(...finds.map(({ name, weight }) => `${local(name)} ${percent(weight / weights)}`))}
      </p>
      <Deed
        primary
        bar={wait > 0 && t("character.exploreIn", { time: duration(wait) })}
        onClick={async () => setLast(await command("exploration", {}))}
      >
        {t("character.explore")}
      </Deed>
    </Panel>
  );
}
