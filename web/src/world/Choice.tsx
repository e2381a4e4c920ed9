import { useTranslation } from "react-i18next";
import type { Wire } from "../api/client";
import { isolated } from "../i18n/names";
import { Title } from "../ui/Title";
import { Deed } from "./parts/Deed";
import { Facts } from "./parts/Facts";
import { Panel } from "./parts/Panel";
import { nameIn } from "./say";
import { command } from "./server";

type Props = { content: Wire["WorldContent"]; characters: Wire["WorldOwnStatus"][] };

/** For a guest who has signed in to an account that had a character too. */
export function Choice({ content, characters }: Props) {
  const { t } = useTranslation();

  async function keep({ playerId, name }: Wire["WorldPerson"]) {
    const others = characters.filter((other) => other.playerId !== playerId).map((other) => isolated(other.name));
    if (confirm(t("gate.keepSure", { name: isolated(name), others }))) await command("player/choose", { playerId });
  }

  return (
    <div className="stack">
      <Title>{t("gate.choose")}</Title>
      <h1>{t("gate.choose")}</h1>
      <p>{t("gate.chooseHint")}</p>
      <div className="columns">
        {characters.map((one) => (
          <Panel key={one.playerId} title={one.name} aside={nameIn(content.realms, one.realm)}>
            <Facts
              of={[
                [t("world.levelName"), one.level],
                [t("world.attack"), one.attack],
                ...one.inventory.map(({ itemKey, quantity }) => [nameIn(content.items, itemKey), quantity] as const),
              ]}
            />
            <Deed about={one.name} onClick={() => keep(one)}>
              {t("gate.keep")}
            </Deed>
          </Panel>
        ))}
      </div>
    </div>
  );
}
