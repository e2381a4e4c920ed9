import { useTranslation } from "react-i18next";
import { Select } from "../../ui/Field";
import type { Builtin } from "../design";
import { useStudio } from "../useStudio";
import { Call } from "./Call";
import { Expression } from "./Expression";
import { type FormProps, fieldOf } from "./form";
import { helpOn } from "./offers";
import { builtinNamed, lookUp } from "./scope";
import { useScopes } from "./useScope";

const silent = { en: "", zh: "" };

/** Describes one of the author's own functions as the server does a built-in, so that one form serves both. */
function described(name: string, parameters: string[], kind: Builtin["kind"]): Builtin {
  return {
    ...{ name, kind, category: "match", title: silent, sentence: silent, help: silent, example: "" },
    parameters: parameters.map((name) => ({ name, label: { en: name, zh: name }, expects: "any" })),
  };
}

/** The form for a call of a built-in or of the author's own function. */
export function Invocation({ statement, onChange }: FormProps) {
  const { t } = useTranslation();
  const { functions } = useStudio().design;
  const scopeAt = useScopes();
  const scope = scopeAt(statement.at);
  const { function: name = "", arguments: args = [], target = "" } = statement;
  if (scope.builtins.length === 0) return null;

  const own = functions.find((flow) => flow.name === name);
  const builtin = own ? undefined : builtinNamed(scope, name);
  const known = lookUp(scope, name);
  const parameters = own?.parameters ?? (own ? [] : (known?.parameters ?? args.map((_, at) => String(at + 1))));
  const description =
    builtin ?? described(name, parameters, known?.sort?.kind === "nothing" ? "statement" : "function");
  const callable = functions.map((flow) => flow.name).filter((each) => each !== statement.at?.flow && each !== "main");
  return (
    <>
      {!builtin && (
        <Select
          label={t("fields.function")}
          value={name}
          onChange={(event) => onChange({ ...statement, function: event.target.value })}
        >
          {[...new Set([name, ...callable])].map((each) => (
            <option key={each}>{each}</option>
          ))}
        </Select>
      )}
      <Call
        key={name}
        builtin={description}
        args={args}
        onChange={(args) => onChange({ ...statement, arguments: args })}
        placeOf={(position) => fieldOf(statement, position === undefined ? undefined : `arguments.${position}`)}
        exactly={own && Object.fromEntries(scopeAt({ flow: name }).locals.map(({ name, sort }) => [name, sort]))}
      />
      {(target || description.kind !== "statement") && (
        <Expression
          label={t("fields.result")}
          placeholder={t("fields.targetPlaceholder")}
          value={target}
          at={fieldOf(statement, "target")}
          expects="target"
          onChange={(target) => onChange({ ...statement, target: target || undefined })}
        />
      )}
      {builtin && (
        <details>
          <summary>{t("fields.help")}</summary>
          <p className="muted">{helpOn(builtin)}</p>
        </details>
      )}
    </>
  );
}
