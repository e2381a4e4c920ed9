import { duration, useSecondsTo } from "../clock";
import { useWorld } from "../context";
import { Deed } from "../parts/Deed";
import { Meter } from "../parts/Meter";
import { Panel } from "../parts/Panel";
import { figure } from "../say";
import { command } from "../server";

export function Cultivation() {
  const { t, me, content } = useWorld();
  const { expPerSecond, expPerLevel, maxSeconds } = content.cultivation;
  const sitting = me.cultivatingSince !== undefined;
  const sat = Math.min(Math.max(-useSecondsTo(me.cultivatingSince ?? Infinity), 0), maxSeconds);
  // Experience is credited on stopping. Until then, this is what stopping would bring.
  let { level, exp } = me;
  for (exp += sat * expPerSecond; exp >= level * expPerLevel; level++) exp -= level * expPerLevel;

  return (
    <Panel
      title={t("character.cultivation")}
      icon="cultivate"
      className="cultivate"
      aside={sitting && <span className="badge good">{t("character.sitting", { time: duration(sat) })}</span>}
    >
      <Meter label={t("character.toLevel", { level: level + 1 })} value={exp} max={level * expPerLevel} tone="gold" />
      <p className="muted">
        {sat < maxSeconds
          ? t("character.cultivationHint", { rate: figure(expPerSecond), hours: maxSeconds / 3600 })
          : t("character.satEnough")}
      </p>
      <Deed
        primary={!sitting || level > me.level}
        hint={
          sitting &&
          t(level > me.level ? "character.willRise" : "character.willGain", { level, exp: figure(sat * expPerSecond) })
        }
        onClick={() => command(sitting ? "cultivate/stop" : "cultivate/start", {})}
      >
        {t(sitting ? "character.stop" : "character.start")}
      </Deed>
    </Panel>
  );
}
