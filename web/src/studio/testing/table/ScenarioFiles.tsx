import { useState } from "react";
import { useTranslation } from "react-i18next";
import { numbered } from "../../../table/Value";
import { Field, Select } from "../../../ui/Field";
import { TaskButton } from "../../../ui/TaskButton";
import type { Scenarios } from "./scenarios";

export function ScenarioFiles({ scenarios: { save, load, loaded } }: { scenarios: Scenarios }) {
  const { t } = useTranslation();
  const [name, setName] = useState("");
  return (
    <>
      <p className="muted">{t("testing.scenarioHint")}</p>
      <div className="fields" data-own-undo>
        <Field
          label={t("testing.scenarioName")}
          value={name}
          maxLength={200}
          onChange={({ target }) => setName(target.value)}
        />
        <TaskButton onClick={() => save(name.trim())}>{t("testing.save")}</TaskButton>
      </div>
      <Field
        type="file"
        label={t("testing.load")}
        onChange={({ target }) => {
          const [file] = target.files ?? [];
          if (file) load(file);
          target.value = ""; // so that the same file can be chosen again
        }}
      />
      {loaded && loaded.names.length > 1 && (
        <Select
          label={t("testing.whichScenario")}
          value={loaded.index}
          onChange={({ target }) => load(loaded.file, target.selectedIndex)}
        >
          {numbered(loaded.names).map(([i, name]) => (
            <option key={i} value={i}>
              {i + 1}. {name}
            </option>
          ))}
        </Select>
      )}
    </>
  );
}
