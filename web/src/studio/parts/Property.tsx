import { useTranslation } from "react-i18next";
import type { Wire } from "../../api/client";
import { Field } from "../../ui/Field";
import { useStudio } from "../useStudio";
import { Choice, NameField } from "./controls";
import { typeOfProperty } from "./deck/rows";
import { describe, renameProperty, roles, withProperty } from "./naming/rename";
import { Part } from "./Part";

/** How players see one property of cards. */
export function Property({ name, index }: { name: string; index: number }) {
  const { t } = useTranslation();
  const { design, change, check } = useStudio();
  const property = describe(design, name);
  const { label = "", role, values = [] } = property;
  const set = (entries: Partial<Wire["DesignProperty"]>, key?: string) =>
    change((old) => withProperty(old, name, { ...property, ...entries }), key && `properties.${name}.${key}`);

  const isNumber = typeOfProperty(check, name)?.kind === "number";
  const onCards = isNumber ? (check?.cards ?? []).flatMap((card) => card.properties[name] ?? []) : [];
  const numbers = [...new Set([...values.map(({ value }) => value), ...onCards])].sort((a, b) => a - b);

  function setText(value: number, text: string) {
    const at = values.findIndex((one) => one.value === value);
    const changed = values.toSpliced(at < 0 ? values.length : at, 1, ...(text ? [{ value, text }] : []));
    set({ values: changed.length > 0 ? changed : undefined }, String(value));
  }

  return (
    <Part
      path={`property.${index}`}
      title={name}
      summary={[label, role ? t(`parts.role-${role as "rank"}`) : t("parts.role-none")]}
    >
      <div className="part-fields">
        <NameField name={name} owner="card" onChange={(to) => change((old) => renameProperty(old, check, name, to))} />
        <Field
          label={t("parts.label")}
          dir="auto"
          placeholder={name}
          value={label}
          onChange={(event) => set({ label: event.target.value || undefined }, "label")}
        />
      </div>
      <Choice
        label={t("parts.role")}
        value={role}
        choices={[...roles.map((one) => [one, t(`parts.role-${one}`)] as const), [undefined, t("parts.role-none")]]}
        onChange={(role) => set({ role })}
      />
      {numbers.length > 0 && (
        <fieldset className="part-group">
          <legend>{t("parts.numberLabels")}</legend>
          <div className="part-labels">
            {numbers.map((number) => (
              <Field
                key={number}
                label={String(number)}
                dir="auto"
                placeholder={String(number)}
                value={values.find(({ value }) => value === number)?.text ?? ""}
                onChange={(event) => setText(number, event.target.value)}
              />
            ))}
          </div>
        </fieldset>
      )}
    </Part>
  );
}
