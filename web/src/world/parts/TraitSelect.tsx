import type { Wire } from "../../api/client";
import { Select } from "../../ui/Field";
import { useWorld } from "../context";
import { local } from "../say";

type Props = {
  label: string;
  entries: Wire["EffectsEntry"][];
  value: string;
  onChange: (key: string) => void;
};

/** Chooses one of the content's traits, or none, and says what it does. */
export function TraitSelect({ label, entries, value, onChange }: Props) {
  const { t } = useWorld();
  const hint = local(entries.find(({ key }) => key === value)?.description) || undefined;
  return (
    <Select label={label} hint={hint} value={value} onChange={(event) => onChange(event.target.value)}>
      <option value="">{t("world.none")}</option>
      {entries.map(({ key, name }) => (
        <option key={key} value={key}>
          {local(name)}
        </option>
      ))}
    </Select>
  );
}
