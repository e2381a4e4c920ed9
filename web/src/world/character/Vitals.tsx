import { useWorld } from "../context";
import { Deed } from "../parts/Deed";
import { Facts } from "../parts/Facts";
import { Meter } from "../parts/Meter";
import { Panel } from "../parts/Panel";
import { figure, local } from "../say";
import { command } from "../server";

/** What the character brings to a duel. */
export function Vitals() {
  const { t, me } = useWorld();
  return (
    <Panel title={t("character.vitals")} icon="character">
      <Meter label={t("world.hp")} value={me.hp} max={me.maxHp} tone="life" />
      <Facts
        of={[
          [t("world.levelName"), me.level],
          [t("world.attack"), me.attack],
          [t("world.defense"), me.defense],
        ]}
      />
      <p className="muted">{t("character.vitalsHint")}</p>
      <Remedies />
    </Panel>
  );
}

/** Every way to get hit points back. */
function Remedies() {
  const { t, me, content, held, lacks, amount } = useWorld();
  const unhurt = me.hp >= me.maxHp && t("character.unhurt");
  const cost = content.realms.find(({ key }) => key === me.realm)?.healCost ?? 0;
  return (
    <>
      {content.items
        .filter(({ key, heals }) => heals && held(key) > 0)
        .map(({ key, name, heals }) => (
          <Deed
            key={key}
            bar={unhurt}
            hint={t("character.heals", { heals, held: figure(held(key)) })}
            onClick={() => command("item/use", { itemKey: key })}
          >
            {t("character.use", { item: local(name) })}
          </Deed>
        ))}
      <Deed bar={unhurt || lacks(cost)} hint={amount(cost)} onClick={() => command("heal", {})}>
        {t("character.heal")}
      </Deed>
    </>
  );
}
