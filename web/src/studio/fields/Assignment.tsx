import { useTranslation } from "react-i18next";
import { Select } from "../../ui/Field";
import { readCall } from "./compose";
import { Expression } from "./Expression";
import { type FormProps, fieldOf } from "./form";
import { sortOf } from "./scope";
import { parse } from "./syntax";
import { useParts } from "./useParts";
import { useScope } from "./useScope";

const operators = {
  "": "set",
  "+": "add",
  "-": "subtract",
  "*": "multiply",
  "//": "divide",
  "%": "remainder",
} as const;

type Appending = { list: string; item: string };

function readAppending(code: string): Appending | undefined {
  const { callee, args = [] } = readCall(code) ?? {};
  if (!callee?.endsWith(".append") || args.length > 1) return undefined;
  return { list: callee.slice(0, -".append".length), item: args[0]?.value ?? "" };
}

function writeAppending({ list, item }: Appending) {
  return `${list}.append(${item})`;
}

/** The form for changing a variable: by assigning to it or, if it is a list, by appending. */
export function Assignment({ statement, onChange }: FormProps) {
  const { t } = useTranslation();
  const scope = useScope(statement.at);
  const { operator = "", value: code = "" } = statement;
  const [read, append] = useParts(code, readAppending, writeAppending, (value) =>
    onChange({ ...statement, target: undefined, operator: undefined, value }),
  );
  const appending = statement.target ? undefined : read;
  const target = appending?.list ?? statement.target ?? "";
  const value = appending?.item ?? code;
  const sort = sortOf(parse(target), scope);

  function change(target: string, how: string, value: string) {
    if (how === "append") append({ list: target, item: value });
    else onChange({ ...statement, target, operator: how || undefined, value });
  }

  const how = appending ? "append" : operator;
  return (
    <>
      <Expression
        label={t("fields.variable")}
        placeholder={t("fields.targetPlaceholder")}
        value={target}
        at={fieldOf(statement, "target")}
        expects="target"
        onChange={(target) => change(target, how, value)}
      />
      <Select label={t("fields.change")} value={how} onChange={(event) => change(target, event.target.value, value)}>
        {Object.entries(operators).map(([operator, name]) => (
          <option key={name} value={operator}>
            {t(`fields.change_${name}`)}
          </option>
        ))}
        {(appending || (sort?.item && sort.kind !== "zone")) && (
          <option value="append">{t("fields.change_append")}</option>
        )}
      </Select>
      <Expression
        label={t("fields.value")}
        value={value}
        at={fieldOf(statement, "value")}
        expects={appending ? sort?.item : operator && !sort?.item ? "number" : sort}
        onChange={(value) => change(target, how, value)}
      />
    </>
  );
}
