import { useTranslation } from "react-i18next";
import { Select } from "../../ui/Field";
import { readCall } from "./compose";
import { Expression } from "./Expression";
import { type FormProps, fieldOf } from "./form";
import { NameField } from "./NameField";
import { useParts } from "./useParts";

/** The ways to repeat. Three are written as a call around the list or number, by the name of its function. */
const manners = ["each", "while", "range", "together", "first_of"] as const;
type Manner = (typeof manners)[number];
type Head = { manner: Manner; over: string };

function read(code: string): Head {
  const { callee, args } = readCall(code) ?? {};
  const manner = manners.slice(2).find((name) => name === callee);
  const [only, ...more] = args ?? [];
  return manner && !only?.name && more.length === 0
    ? { manner, over: only?.value ?? "" }
    : { manner: "each", over: code };
}

function write({ manner, over }: Head) {
  return manner === "each" || manner === "while" ? over : `${manner}(${over})`;
}

const expected = { each: "list", while: "truth", range: "number", together: "players", first_of: "players" } as const;
const starts = { each: "players", while: "True", range: "2", together: "players", first_of: "players" } as const;

export function Loop({ statement, onChange }: FormProps) {
  const { t } = useTranslation();
  const { target, value = "" } = statement;
  const [head, change] = useParts(value, read, write, (value) => onChange({ ...statement, value }));
  const { manner, over }: Head = target ? head : { manner: "while", over: value };

  function changeManner(next: Manner) {
    const keepsList = starts[next] === starts[manner];
    const name = next === "range" ? "i" : keepsList ? target : "p";
    const value = write({ manner: next, over: keepsList ? over : starts[next] });
    onChange({ ...statement, target: next === "while" ? undefined : name, value });
  }

  return (
    <>
      <Select
        label={t("fields.repeat")}
        hint={manner === "together" || manner === "first_of" ? t(`fields.about_${manner}`) : undefined}
        value={manner}
        onChange={({ target }) => changeManner(manners[target.selectedIndex] ?? "each")}
      >
        {manners.map((each) => (
          <option key={each} value={each}>
            {t(`fields.repeat_${each}`)}
          </option>
        ))}
      </Select>
      <Expression
        key={manner}
        label={t(`fields.over_${expected[manner]}`)}
        value={over}
        at={fieldOf(statement, "value")}
        expects={expected[manner]}
        onChange={(over) => (target ? change({ manner, over }) : onChange({ ...statement, value: over }))}
      />
      {target && (
        <NameField
          label={t(manner === "range" ? "fields.counter" : "fields.each")}
          value={target}
          optional={manner === "range"}
          onChange={(target) => onChange({ ...statement, target })}
        />
      )}
    </>
  );
}
