import { use, useState } from "react";
import { useTranslation } from "react-i18next";
import { useGlossary } from "../../i18n/glossary";
import type { Place } from "../design";
import { Expression } from "../fields/Expression";
import { useStudio } from "../useStudio";
import { Chips } from "./controls";
import { readList, readSelection, writeList, writeSelection } from "./literals";
import { Opened } from "./usePart";
import { ValueList } from "./ValueList";

type Props = { label: string; value: string; at: Place; onChange: (code: string) => void };

/** Several values: some of an enum's, a list of their own, or a formula. */
export function Values({ label, value, at, onChange }: Props) {
  const { t } = useTranslation();
  const glossary = useGlossary();
  const { enums = [] } = useStudio().design;
  const { open } = use(Opened);
  const list = readList(value);
  const selection = readSelection(value);
  const source = enums.findIndex(({ name }) => name === selection?.name);
  const isPlain = Boolean(list) || source >= 0;
  // It stays a formula while it is typed, even as it passes through something plain.
  const [wantsFormula, setWantsFormula] = useState(!isPlain);
  const isFormula = wantsFormula || !isPlain;

  return (
    <div className="part-values">
      {isFormula ? (
        <Expression label={label} value={value} at={at} onChange={onChange} />
      ) : selection ? (
        <Chips label={label}>
          {enums[source]?.values.map((one) => (
            <label key={one} className="part-chip">
              <input
                type="checkbox"
                checked={!selection.without.includes(one)}
                onChange={({ target }) => {
                  const others = selection.without.filter((other) => other !== one);
                  onChange(writeSelection({ ...selection, without: target.checked ? others : [...others, one] }));
                }}
              />
              <bdi>{glossary.text(one)}</bdi>
            </label>
          ))}
        </Chips>
      ) : (
        <ValueList label={label} values={list?.texts ?? []} onChange={(texts) => onChange(writeList(texts, list))} />
      )}
      {isPlain && (
        <div className="part-links">
          {source >= 0 && (
            <button type="button" className="quiet" onClick={() => open(`enums.${source}`)}>
              {t("parts.editList", { name: selection?.name })}
            </button>
          )}
          <button type="button" className="quiet" onClick={() => setWantsFormula(!isFormula)}>
            {t(isFormula ? "parts.asValues" : "parts.asFormula")}
          </button>
        </div>
      )}
    </div>
  );
}
