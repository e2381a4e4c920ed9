import { useTranslation } from "react-i18next";
import { TextArea } from "../../ui/Field";
import { samePlace } from "../design";
import { useStudio } from "../useStudio";
import { Assignment } from "./Assignment";
import { Expression } from "./Expression";
import { type FormProps, fieldOf } from "./form";
import { Invocation } from "./Invocation";
import { Loop } from "./Loop";
import { Problems } from "./Problems";
import "./fields.css";

/** The form for a statement. It keeps half-typed parts, so give it a key that changes with the statement. */
export function Inspector({ statement, onChange }: FormProps) {
  const { t } = useTranslation();
  const { problems, readOnly } = useStudio();
  const hasField = (field = "") =>
    field === "value" || field.startsWith("arguments.") || (field === "target" && statement.kind !== "loop");
  return (
    <fieldset className="form inspector-form" disabled={readOnly}>
      <Fields statement={statement} onChange={onChange} />
      <Problems problems={problems.filter(({ at }) => samePlace(at, statement.at) && !hasField(at.field))} />
      <TextArea
        label={t("fields.note")}
        placeholder={t("fields.notePlaceholder")}
        rows={1}
        value={statement.note ?? ""}
        onChange={({ target }) => onChange({ ...statement, note: target.value || undefined })}
      />
    </fieldset>
  );
}

function Fields({ statement, onChange }: FormProps) {
  const { t } = useTranslation();
  const value = {
    value: statement.value ?? "",
    at: fieldOf(statement, "value"),
    onChange: (value: string) => onChange({ ...statement, value }),
  };
  switch (statement.kind) {
    case "do":
      return <Assignment statement={statement} onChange={onChange} />;
    case "call":
      return <Invocation statement={statement} onChange={onChange} />;
    case "loop":
      return <Loop statement={statement} onChange={onChange} />;
    case "if":
      return <Expression {...value} label={t("fields.over_truth")} expects="truth" guided="condition" />;
    case "return":
      return <Expression {...value} label={t("fields.returned")} hint={t("fields.about_return")} optional />;
    case "break":
    case "continue":
      return <p className="muted">{t(`fields.about_${statement.kind}`)}</p>;
  }
}
