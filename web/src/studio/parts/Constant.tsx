import { useTranslation } from "react-i18next";
import { Expression } from "../fields/Expression";
import { useSay } from "../fields/useSay";
import { NameField } from "./controls";
import { Part } from "./Part";
import { type PartProps, usePart } from "./usePart";

export function Constant(props: PartProps<"constants">) {
  const { t } = useTranslation();
  const say = useSay();
  const { part } = props;
  const edit = usePart("constants", props);
  return (
    <Part {...edit} title={part.name} note={part.note} fields={["value"]} summary={[say(part.value, part.at)]}>
      <div className="part-fields">
        <NameField {...edit.subject} onChange={edit.rename} />
        <Expression
          label={t("parts.value")}
          value={part.value}
          at={edit.at("value")}
          onChange={(value) => edit.set({ value }, "value")}
        />
      </div>
    </Part>
  );
}
