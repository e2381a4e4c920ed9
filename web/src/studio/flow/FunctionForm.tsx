import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Field, TextArea } from "../../ui/Field";
import { idOf, nodes, useBuiltins } from "../design";
import { useStudio } from "../useStudio";
import { isName, removeParameter, renameFlow, renameParameter, takenNames, updateFlow } from "./flows";
import { IconButton } from "./IconButton";
import { start } from "./layout";
import { unused, uses } from "./tree";
import type { Cursor } from "./useCursor";

/** The open function's name, description and parameters, and where it is used. */
export function FunctionForm({ cursor, onLeave }: { cursor: Cursor; onLeave: () => void }) {
  const { t } = useTranslation();
  const { design, change, readOnly } = useStudio();
  const { name, note = "", parameters = [] } = cursor.shown;
  const builtins = useBuiltins();
  const main = name === "main";
  const callers = [...nodes(design)].filter(({ statement }) => uses(statement, name));
  const firstCalls = callers.filter(({ slot }, index) => slot.flow !== callers[index - 1]?.slot.flow);

  return (
    <div className="stack">
      {main && <p className="muted">{t("flow.aboutMain")}</p>}
      {!readOnly && !main && (
        <NameField
          label={t("flow.name")}
          name={name}
          taken={new Set([...takenNames(design, design.functions), ...builtins.map(({ name }) => name)])}
          onRename={(to) => {
            change((design) => renameFlow(design, name, to));
            cursor.open(to, start);
          }}
        />
      )}
      {!readOnly && (
        <TextArea
          label={t("flow.description")}
          rows={2}
          value={note}
          onChange={({ target: { value } }) =>
            change((design) => updateFlow(design, name, { note: value || undefined }), `note ${name}`)
          }
        />
      )}
      {!readOnly &&
        parameters.map((parameter, index) => (
          <div key={index} className="flow-parameter">
            <NameField
              label={t("flow.parameter", { number: index + 1 })}
              name={parameter}
              taken={takenNames(design, [cursor.shown])}
              onRename={(to) => change((design) => renameParameter(design, name, parameter, to))}
            />
            <IconButton
              icon="close"
              label={t("flow.removeParameter", { name: parameter })}
              onClick={() => change((design) => removeParameter(design, name, index))}
            />
          </div>
        ))}
      {!readOnly && !main && (
        <button
          type="button"
          onClick={() => {
            const added = [
              ...parameters,
              unused(parameters.length > 0 ? "value" : "p", takenNames(design, [cursor.shown])),
            ];
            change((design) => updateFlow(design, name, { parameters: added }));
          }}
        >
          {t("flow.addParameter")}
        </button>
      )}
      {!main && (
        <p className="row muted">
          {t(callers.length > 0 ? "flow.usedIn" : "flow.unused")}
          {firstCalls.map(({ slot, statement }) => (
            <button
              key={slot.flow}
              type="button"
              className="quiet"
              onClick={() => {
                cursor.open(slot.flow, idOf(statement));
                onLeave();
              }}
            >
              <bdi>{slot.flow}</bdi>
            </button>
          ))}
        </p>
      )}
      {!readOnly && !main && (
        <button
          type="button"
          onClick={() => {
            change((design) => ({ ...design, functions: design.functions.filter((flow) => flow.name !== name) }));
            cursor.open("main");
            onLeave();
          }}
        >
          {t("flow.deleteFunction")}
        </button>
      )}
    </div>
  );
}

type Props = { label: string; name: string; taken: Set<string>; onRename: (name: string) => void };

/** A name that changes once it is finished, since on the way it may spell another, whose uses it would then take. */
function NameField({ label, name, taken, onRename }: Props) {
  const { t } = useTranslation();
  const [typed, setTyped] = useState<string>();
  const wanted = (typed ?? name).trim().replace(/\s+/g, "_");
  const fault = wanted === name ? undefined : !isName(wanted) ? "badName" : taken.has(wanted) ? "takenName" : undefined;

  function finish() {
    if (fault) return;
    setTyped(undefined);
    if (wanted !== name) onRename(wanted);
  }

  return (
    <Field
      label={label}
      value={typed ?? name}
      hint={fault && t(`flow.${fault}`)}
      aria-invalid={fault && true}
      spellCheck={false}
      autoCapitalize="off"
      onChange={(event) => setTyped(event.target.value)}
      onBlur={finish}
      onKeyDown={(event) => event.key === "Enter" && !event.nativeEvent.isComposing && finish()}
    />
  );
}
