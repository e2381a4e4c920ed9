import { useTranslation } from "react-i18next";
import { uploaded } from "../../../table/card/face";
import { Icon } from "../../Icon";
import { useStudio } from "../../useStudio";
import { FileButton } from "../controls";
import type { Column } from "./rows";

type Props = {
  column: Column;
  label: string;
  text: string;
  onChange: (text: string) => void;
  onArt: (file: File) => void;
};

/** One property of one card, in the control that fits its kind. */
export function Cell({ column, label, text, onChange, onArt }: Props) {
  const { t } = useTranslation();
  const values = useStudio().design.enums?.find(({ name }) => name === column.enum)?.values;
  const control = {
    "aria-label": label,
    value: text,
    onChange: ({ target }: { target: { value: string } }) => onChange(target.value),
  };
  if (values) {
    return (
      <select {...control}>
        {[...new Set(["", ...values, text])].map((value) => (
          <option key={value}>{value}</option>
        ))}
      </select>
    );
  }
  if (column.kind === "truth") {
    return (
      <input
        type="checkbox"
        aria-label={label}
        checked={text === "True"}
        onChange={({ target }) => onChange(target.checked ? "True" : "False")}
      />
    );
  }
  if (column.kind === "number") {
    return (
      <input
        {...control}
        type="number"
        className="short"
        onChange={({ target }) => onChange(target.value && BigInt(Math.trunc(target.valueAsNumber)).toString())}
      />
    );
  }
  if (column.name !== "picture") {
    return <textarea {...control} className={column.name === "text" ? "long" : undefined} dir="auto" rows={1} />;
  }
  return (
    <div className="part-picture">
      {uploaded(text) ? (
        <button type="button" className="quiet" onClick={() => onChange("")}>
          {t("parts.removeArt")}
        </button>
      ) : (
        <input {...control} className="short" placeholder={t("parts.emoji")} />
      )}
      <FileButton className="part-icon" accept="image/png,image/jpeg,image/webp" onPick={onArt}>
        <Icon name="upload" />
        <span className="unseen">{t("parts.upload", { what: label })}</span>
      </FileButton>
    </div>
  );
}
