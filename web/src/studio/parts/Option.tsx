import { useTranslation } from "react-i18next";
import { useGlossary } from "../../i18n/glossary";
import { Field } from "../../ui/Field";
import type { Design } from "../design";
import { Expression } from "../fields/Expression";
import { useStudio } from "../useStudio";
import { Choice, NameField } from "./controls";
import { type List, readList, readLiteral, readSelection, writeLiteral } from "./literals";
import { Part } from "./Part";
import { type PartProps, usePart } from "./usePart";
import { Values } from "./Values";

function valuesOf(design: Design, code: string): List | undefined {
  const selection = readSelection(code);
  const all = design.enums?.find(({ name }) => name === selection?.name)?.values;
  return all ? { kind: "text", texts: all.filter((text) => !selection?.without.includes(text)) } : readList(code);
}

/** Something that each room chooses. */
export function Option(props: PartProps<"options">) {
  const { t } = useTranslation();
  const glossary = useGlossary();
  const { design } = useStudio();
  const { part } = props;
  const edit = usePart("options", props);
  const list = valuesOf(design, part.values);
  const chosen = part.default ? readLiteral(part.default)?.text : list?.texts[0];
  return (
    <Part
      {...edit}
      title={part.name}
      note={part.note}
      summary={[part.label, list?.texts.map(glossary.setting).join(" / ") ?? part.values]}
    >
      <div className="part-fields">
        <Field
          label={t("parts.optionLabel")}
          dir="auto"
          value={part.label}
          onChange={(event) => edit.set({ label: event.target.value }, "label")}
        />
        <NameField {...edit.subject} label={t("parts.nameInRules")} onChange={edit.rename} />
      </div>
      {!(list?.kind === "truth" && list.texts.length === 2) && (
        <Values
          label={t("parts.choices")}
          value={part.values}
          at={edit.at("values")}
          onChange={(values) => edit.set({ values }, "values")}
        />
      )}
      {list && chosen !== undefined ? (
        <Choice
          label={t("parts.default")}
          value={chosen}
          choices={[...new Set(list.texts)].map((text) => [text, glossary.setting(text)])}
          onChange={(text) => edit.set({ default: writeLiteral(text, list) })}
        />
      ) : (
        <Expression
          optional
          label={t("parts.default")}
          value={part.default ?? ""}
          at={edit.at("default")}
          onChange={(code) => edit.set({ default: code || undefined }, "default")}
        />
      )}
    </Part>
  );
}
