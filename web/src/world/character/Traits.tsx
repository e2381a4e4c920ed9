import { useState } from "react";
import { useWorld } from "../context";
import { DeedForm } from "../parts/DeedForm";
import { Facts } from "../parts/Facts";
import { Panel } from "../parts/Panel";
import { TraitSelect } from "../parts/TraitSelect";
import { nameIn } from "../say";
import { command } from "../server";

const slots = [
  ["domesticSpeciality", "domesticSpecialities"],
  ["warSpeciality", "warSpecialities"],
  ["personality", "personalities"],
] as const;

export function Traits() {
  const { t, content, briefing, general } = useWorld();
  const { domesticSpeciality, warSpeciality, personality } = general;
  const [edits, setEdits] = useState({});
  const traits = { domesticSpeciality, warSpeciality, personality, ...edits };
  const changed = slots.filter(([slot]) => traits[slot] !== general[slot]);
  const wait = general.traitsFreeAt - briefing.turn;
  // An empty slot can be filled at any time.
  const bound = wait > 0 && changed.some(([slot]) => general[slot]) && t("campaign.bound", { count: wait });
  return (
    <Panel title={t("character.traits")} icon="character" className="traits">
      <Facts
        of={[
          ...(["leadership", "strength", "intelligence", "experience"] as const).map(
            (name) => [t(`campaign.${name}`), general[name]] as const,
          ),
          ...(general.injury > 0 ? [[t("campaign.injury"), general.injury] as const] : []),
          ...(general.inheritance > 0 ? [[t("campaign.inheritance"), general.inheritance] as const] : []),
          ...(general.office ? [[t("sect.office"), nameIn(content.effects.offices, general.office)] as const] : []),
        ]}
      />
      <DeedForm
        primary
        label={t("character.adopt")}
        bar={bound || (changed.length === 0 && t("campaign.unchanged"))}
        hint={t("campaign.binds", { count: content.campaign.choiceMonths })}
        onSubmit={() => command("general/traits", traits)}
      >
        {slots.map(([slot, list]) => (
          <TraitSelect
            key={slot}
            label={t(`character.${slot}`)}
            entries={content.effects[list]}
            value={traits[slot]}
            onChange={(key) => setEdits({ ...edits, [slot]: key })}
          />
        ))}
      </DeedForm>
    </Panel>
  );
}
