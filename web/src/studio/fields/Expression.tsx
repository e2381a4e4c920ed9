import { useId, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Place } from "../design";
import { useStudio } from "../useStudio";
import { Combobox } from "./Combobox";
import { Guide, type GuideKind, guideFor } from "./Guide";
import { Problems, useProblems } from "./Problems";
import { say } from "./say";
import { type Expects, lookUp, resolve } from "./scope";
import { quote, unquote } from "./syntax";
import { useScope } from "./useScope";
import "./fields.css";

type Props = {
  label: string;
  value: string;
  /** Called at each keystroke, and never unless the user edits. */
  onChange: (value: string) => void;
  /** Called in place of onChange when the value is chosen from the list. */
  onChoose?: (value: string) => void;
  /** Where the expression stands. If this names a field, the checker's problems with that field are shown. */
  at: Place | undefined;
  /** With "text", the user types plain words. */
  expects?: Expects;
  hint?: string;
  optional?: boolean;
  placeholder?: string;
  /** Expressions to offer first. */
  choices?: string[];
  /** A guide that starts open. */
  guided?: GuideKind;
};

/** The one input for an expression. */
export function Expression({ label, value, onChange, at, hint, optional, placeholder, choices, ...props }: Props) {
  const { t } = useTranslation();
  const id = useId();
  const { readOnly } = useStudio();
  const scope = useScope(at);
  const problems = useProblems(at);
  const [guided, setGuided] = useState(props.guided);
  const [computed, setComputed] = useState(false);
  const edited = useRef(false);

  const expects = resolve(props.expects, scope);
  const wanted = typeof expects === "object" ? expects.kind : expects;
  const words = wanted === "text" ? (value ? unquote(value) : "") : undefined;
  const inWords = words !== undefined && !computed;
  // An open guide stays, whatever its half-typed parts make of the value.
  const guide = guided ?? guideFor(value, wanted, scope);
  const said = say(value, scope, wanted);
  const isPlain = [value, value.replaceAll("_", " "), unquote(value)].includes(said);

  /** Someone who types hearts where a suit belongs means "hearts". */
  function quoteValue() {
    const isValue = typeof expects === "object" && expects.values?.includes(value) && !lookUp(scope, value);
    if (edited.current && isValue) onChange(quote(value));
    edited.current = false;
  }

  const shared = {
    id,
    readOnly,
    placeholder: placeholder || (optional ? t("fields.optional") : undefined),
    "aria-invalid": problems.some(({ warning }) => !warning),
    "aria-describedby": `${id}-notes`,
  };
  return (
    <div className="expression">
      <div className="expression-head">
        <label htmlFor={id}>{label}</label>
        {guide && (
          <button
            type="button"
            className="slight"
            aria-expanded={Boolean(guided)}
            onClick={() => setGuided(guided ? undefined : guide)}
          >
            {t(`fields.guide_${guide}`)}
          </button>
        )}
        {words !== undefined && !readOnly && (
          <button type="button" className="slight shy" onClick={() => setComputed(!computed)}>
            {t(computed ? "fields.useWords" : "fields.useFormula")}
          </button>
        )}
      </div>
      {inWords ? (
        <textarea
          {...shared}
          rows={1}
          dir="auto"
          value={words}
          onKeyDown={(event) => event.key === "Enter" && !event.nativeEvent.isComposing && event.preventDefault()}
          onChange={({ target }) => onChange(target.value && quote(target.value))}
        />
      ) : (
        <Combobox
          {...shared}
          value={value}
          scope={scope}
          expects={expects}
          choices={choices?.map((code) => ({ code, about: "" }))}
          onBlur={quoteValue}
          onChange={(next, chosen) => {
            edited.current = true;
            setComputed(true); // or the box would be swapped for the plain one as soon as it was emptied
            (chosen && props.onChoose ? props.onChoose : onChange)(next);
          }}
        />
      )}
      <div id={`${id}-notes`} className="expression-notes">
        {!isPlain && <p className="said">{said}</p>}
        {hint && <p className="muted">{hint}</p>}
        <Problems problems={problems} />
      </div>
      {guided && (
        <Guide
          kind={guided}
          label={label}
          value={value}
          onChange={onChange}
          at={at && { ...at, field: undefined }}
          wanted={wanted}
        />
      )}
    </div>
  );
}
