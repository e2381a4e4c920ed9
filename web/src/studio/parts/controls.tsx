import { type ComponentProps, type ReactNode, useId, useState } from "react";
import { useTranslation } from "react-i18next";
import { Field } from "../../ui/Field";
import { Icon, type IconName } from "../Icon";
import { toName } from "./naming/rename";
import { useNameRefusal } from "./usePart";

type SettledProps = {
  label: string;
  value: string;
  hint?: string;
  refuse?: (typed: string) => string | undefined;
  onChange: (value: string) => void;
};

/** A field whose text counts only once it is entered or left, since half of it would do harm. */
export function Settled({ value, refuse, onChange, hint, ...field }: SettledProps) {
  const [typed, setTyped] = useState<string>();
  const [refusal, setRefusal] = useState<string>();
  function type(text: string | undefined) {
    setTyped(text);
    setRefusal(undefined);
  }
  function settle() {
    const text = typed?.trim() ?? value;
    const refusal = text === value ? undefined : refuse?.(text);
    if (refusal) return setRefusal(refusal);
    type(undefined);
    if (text !== value) onChange(text);
  }
  return (
    <div>
      <Field
        {...field}
        hint={refusal ? undefined : hint}
        dir="auto"
        autoComplete="off"
        spellCheck={false}
        value={typed ?? value}
        aria-invalid={Boolean(refusal)}
        data-own-undo={typed === undefined ? undefined : ""}
        onChange={(event) => type(event.target.value)}
        onBlur={settle}
        onKeyDown={({ key, nativeEvent }) => {
          if (key === "Enter" && !nativeEvent.isComposing) settle();
          if (key === "Escape") type(undefined);
        }}
      />
      {refusal && (
        <p role="alert" className="part-refusal">
          {refusal}
        </p>
      )}
    </div>
  );
}

type NameProps = { name: string; owner?: string; board?: string; label?: string; onChange: (name: string) => void };

/** The name by which the rules know a part. */
export function NameField({ name, owner, board, label, onChange }: NameProps) {
  const { t } = useTranslation();
  const refusal = useNameRefusal(owner, board);
  return (
    <Settled
      label={label ?? t("parts.name")}
      value={name}
      refuse={(typed) => (toName(typed) === name ? undefined : refusal(typed))}
      onChange={(typed) => onChange(toName(typed) ?? name)}
    />
  );
}

type CountProps = { label: string; value: number; min: number; max: number; onChange: (value: number) => void };

/** A whole number. What is out of range may be typed on the way to another, but is never passed on. */
export function Count({ value, onChange, ...field }: CountProps) {
  const [typed, setTyped] = useState<string>();
  return (
    <Field
      {...field}
      type="number"
      required
      value={typed ?? value}
      onBlur={() => setTyped(undefined)}
      onChange={({ target }) => {
        setTyped(target.validity.valid ? undefined : target.value);
        if (target.validity.valid) onChange(target.valueAsNumber);
      }}
    />
  );
}

type ChoiceProps<Value> = {
  label: string;
  value: Value;
  choices: readonly (readonly [Value, string])[];
  onChange: (value: Value) => void;
};

/** One of a few, all in sight. */
export function Choice<Value>({ label, value, choices, onChange }: ChoiceProps<Value>) {
  const name = useId();
  return (
    <Chips label={label}>
      {choices.map(([choice, words]) => (
        <label key={words} className="part-chip">
          <input type="radio" name={name} checked={choice === value} onChange={() => onChange(choice)} />
          <bdi>{words}</bdi>
        </label>
      ))}
    </Chips>
  );
}

export function Chips({ label, children }: { label: string; children: ReactNode }) {
  return (
    <fieldset className="part-group">
      <legend dir="auto">{label}</legend>
      <div className="part-chips">{children}</div>
    </fieldset>
  );
}

export function Tick({
  label,
  checked,
  onChange,
}: {
  label: string;
  checked?: boolean;
  onChange: (on: boolean) => void;
}) {
  return (
    <label className="part-tick">
      <input type="checkbox" checked={Boolean(checked)} onChange={(event) => onChange(event.target.checked)} />
      {label}
    </label>
  );
}

type ButtonProps = ComponentProps<"button">;

export function IconButton({ icon, label, ...button }: { icon: IconName; label: string } & ButtonProps) {
  return (
    <button type="button" className="part-icon" aria-label={label} title={label} {...button}>
      <Icon name={icon} />
    </button>
  );
}

export function AddButton({ children, ...button }: ButtonProps) {
  return (
    <button type="button" className="part-add" {...button}>
      <Icon name="add" />
      {children}
    </button>
  );
}

type FileProps = { accept: string; className: string; children: ReactNode; onPick: (file: File) => void };

/** A button that asks for a file. */
export function FileButton({ accept, className, children, onPick }: FileProps) {
  return (
    <label className={`button part-file ${className}`}>
      {children}
      <input
        type="file"
        className="unseen"
        accept={accept}
        onChange={({ target }) => {
          const [file] = target.files ?? [];
          target.value = ""; // so that the same file can be picked again once it is mended
          if (file) onPick(file);
        }}
      />
    </label>
  );
}

export function More({ children, open }: { children: ReactNode; open?: boolean }) {
  const { t } = useTranslation();
  const [shown, setShown] = useState(open);
  return (
    <details className="part-more" open={shown} onToggle={(event) => setShown(event.currentTarget.open)}>
      <summary>{t("parts.more")}</summary>
      {shown && <div className="part-fields">{children}</div>}
    </details>
  );
}
