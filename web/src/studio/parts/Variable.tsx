import { useTranslation } from "react-i18next";
import { Field } from "../../ui/Field";
import { Expression } from "../fields/Expression";
import { useSay } from "../fields/useSay";
import { useStudio } from "../useStudio";
import { Choice, More, NameField } from "./controls";
import { Ownership, variableLayouts } from "./Ownership";
import { Part } from "./Part";
import { type PartProps, usePart } from "./usePart";

export function Variable(props: PartProps<"variables">) {
  const { t } = useTranslation();
  const say = useSay();
  const { boards = [] } = useStudio().design;
  const { part } = props;
  const edit = usePart("variables", props);
  const isScore = part.name === "score" && ["player", "team"].includes(part.owner);
  const isOut = part.name === "out" && part.owner === "player";
  return (
    <Part
      {...edit}
      title={part.name}
      note={part.note}
      fields={["initial"]}
      summary={[
        t(`parts.owner-${part.owner}`),
        t("parts.startsAs", { value: say(part.initial, part.at) }),
        t(`parts.seen-${part.seenBy}`),
      ]}
    >
      {(isScore || isOut) && <p className="notice">{t(isScore ? "parts.scoreMeaning" : "parts.outMeaning")}</p>}
      <div className="part-fields">
        <NameField {...edit.subject} onChange={edit.rename} />
        <Expression
          label={t("parts.initial")}
          hint={t("parts.initialHint")}
          choices={["0", "False", "None", "[]"]}
          value={part.initial}
          at={edit.at("initial")}
          onChange={(initial) => edit.set({ initial }, "initial")}
        />
      </div>
      <Ownership
        part={part}
        owners={["table", "player", "team", "card", ...(boards.length > 0 ? (["cell"] as const) : [])]}
        layouts={variableLayouts}
        onChange={(entries) => {
          const onBoard = (entries.owner ?? part.owner) === "cell";
          edit.set({ ...entries, board: onBoard ? (part.board ?? boards[0]?.name) : undefined });
        }}
      />
      {part.owner === "cell" && (
        <Choice
          label={t("parts.onBoard")}
          value={part.board}
          choices={boards.map(({ name }) => [name, name])}
          onChange={(board) => edit.set({ board })}
        />
      )}
      <More open={Boolean(part.label)}>
        <Field
          label={t("parts.label")}
          dir="auto"
          placeholder={part.name}
          value={part.label ?? ""}
          onChange={(event) => edit.set({ label: event.target.value || undefined }, "label")}
        />
      </More>
    </Part>
  );
}
