import { useTranslation } from "react-i18next";
import { useStudio } from "../useStudio";
import { NameField } from "./controls";
import { renameUses } from "./naming/rename";
import { Part } from "./Part";
import { type PartProps, usePart } from "./usePart";
import { ValueList } from "./ValueList";

/** A list of named values. */
export function Enum(props: PartProps<"enums">) {
  const { t } = useTranslation();
  const { change, check } = useStudio();
  const { name, values, note } = props.part;
  const edit = usePart("enums", props);

  function renameValue(from: string, to: string) {
    const renamed = { values: values.map((value) => (value === from ? to : value)) };
    change((design) => edit.edited(renameUses(design, check, { name: from, of: name }, to), renamed));
  }

  return (
    <Part {...edit} title={name} note={note} summary={[values.join(", ")]}>
      <div className="part-fields">
        <NameField {...edit.subject} onChange={edit.rename} />
      </div>
      <ValueList
        label={t("parts.valuesInOrder")}
        values={values}
        of={name}
        onChange={(values) => edit.set({ values })}
        onRename={renameValue}
      />
    </Part>
  );
}
