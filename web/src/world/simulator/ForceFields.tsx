import { useTranslation } from "react-i18next";
import type { Wire } from "../../api/client";
import { Select } from "../../ui/Field";
import { Amount } from "./Amount";

type Force = Wire["BattleForce"];
type Catalog = Wire["Simulator"]["catalog"];
type Entry = Pick<Catalog["offices"][number], "key" | "name" | "description">;

const traits = [
  ["warSpeciality", "warSpecialities"],
  ["personality", "personalities"],
  ["office", "offices"],
  ["nationType", "nationTypes"],
  ["domesticSpeciality", "domesticSpecialities"],
] as const;

const slots = ["horse", "weapon", "book", "item"] as const;

type Props = { setup: Wire["Simulator"]; force: Force; onChange: (force: Force) => void };

/** One general: its troops, and under a fold, what fills the slots of its stack. */
export function ForceFields({ setup: { catalog, limits }, force, onChange }: Props) {
  const { t } = useTranslation();
  const change = (changed: Partial<Force>) => onChange({ ...force, ...changed });
  const items = force.items ?? [];
  const chosen = [...traits.map(([name]) => force[name]), ...items, force.inheritance].filter(Boolean).length;
  const amount = (name: "crew" | "rice" | "train" | "atmos" | "strength" | "inheritance", most: number, least = 0) => (
    <Amount
      label={t(`simulator.${name}`)}
      value={force[name]}
      least={least}
      most={most}
      onChange={(value) => change({ [name]: value })}
    />
  );
  return (
    <>
      <div className="simulator-fields">
        <Choice
          required
          label={t("simulator.crewType")}
          among={catalog.crewTypes}
          value={force.crewType}
          onChange={(crewType) => change({ crewType })}
        />
        {amount("crew", limits.crew, 1)}
        {amount("rice", limits.crew)}
        {amount("train", limits.skill)}
        {amount("atmos", limits.skill)}
        {amount("strength", limits.skill)}
      </div>
      <details>
        <summary>
          {t("simulator.traits")} {chosen > 0 && <span className="badge good">{chosen}</span>}
        </summary>
        <div className="simulator-fields simulator-traits">
          {traits.map(([name, list]) => (
            <Choice
              key={name}
              label={t(`simulator.${name}`)}
              among={catalog[list]}
              value={force[name]}
              onChange={(key) => change({ [name]: key })}
            />
          ))}
          {catalog.inheritance.maxLevel > 0 && amount("inheritance", catalog.inheritance.maxLevel)}
          {slots.map((slot) => {
            const fitting = catalog.equipment.filter((item) => item.slot === slot);
            const held = fitting.find(({ key }) => items.includes(key))?.key;
            return (
              <Choice
                key={slot}
                label={t(`simulator.${slot}`)}
                among={fitting}
                value={held}
                onChange={(key) => change({ items: [...items.filter((other) => other !== held), key].filter(Boolean) })}
              />
            );
          })}
        </div>
      </details>
    </>
  );
}

type ChoiceProps = {
  label: string;
  among: Entry[];
  value?: string;
  required?: boolean;
  onChange: (key: string) => void;
};

function Choice({ label, among, value = "", required, onChange }: ChoiceProps) {
  const { t, i18n } = useTranslation();
  const language = i18n.language === "zh" ? "zh" : "en";
  if (among.length === 0) return null;
  const hint = required ? undefined : among.find(({ key }) => key === value)?.description?.[language];
  return (
    <Select label={label} hint={hint} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
      {!required && <option value="">{t("simulator.none")}</option>}
      {among.map(({ key, name }) => (
        <option key={key} value={key}>
          {name[language]}
        </option>
      ))}
    </Select>
  );
}
