import { use } from "react";
import { useTranslation } from "react-i18next";
import { Select } from "../../ui/Field";
import type { Place } from "../design";
import { useStudio } from "../useStudio";
import { Add, Remove } from "./Buttons";
import {
  comparisons,
  emptyTest,
  readCondition,
  readFilter,
  refit,
  type Test,
  writeCondition,
  writeFilter,
} from "./compose";
import { Expression } from "./Expression";
import { freeName, lookUp, type Scope, sortOf } from "./scope";
import { parse } from "./syntax";
import { useParts } from "./useParts";
import { InnerNames, useScope } from "./useScope";

export type GuideKind = "condition" | "filter";

/** The guide that suits a field: by what it wants or, if anything will do, by what it holds. */
export function guideFor(value: string, wanted: string | undefined, scope: Scope): GuideKind | undefined {
  if (wanted === "truth" || wanted === "condition") return "condition";
  const term = parse(value);
  const sort = sortOf(term, scope);
  if (wanted === "cards" || wanted === "list" || wanted === "players") return sort && !sort.item ? undefined : "filter";
  if (wanted && wanted !== "any") return undefined;
  if (sort?.item) return "filter";
  return sort?.kind === "truth" && term?.kind !== "name" && term?.kind !== "constant" ? "condition" : undefined;
}

type Props = { value: string; onChange: (value: string) => void; at: Place | undefined };

/** A form that builds an expression from its parts, under the field that shows the whole. */
export function Guide({ kind, label, wanted, ...props }: Props & { kind: GuideKind; label: string; wanted?: string }) {
  const { t } = useTranslation();
  return (
    <fieldset className="guide" aria-label={t("fields.partsOf", { label })} disabled={useStudio().readOnly}>
      {kind === "condition" ? <ConditionGuide {...props} /> : <FilterGuide {...props} wanted={wanted} />}
    </fieldset>
  );
}

function ConditionGuide({ value, onChange, at }: Props) {
  const { t } = useTranslation();
  const [{ join, tests }, change] = useParts(value, readCondition, writeCondition, onChange);
  return (
    <>
      {tests.length > 1 && (
        <Select
          label={t("fields.join")}
          value={join}
          onChange={({ target }) => change({ tests, join: target.value === "or" ? "or" : "and" })}
        >
          <option value="and">{t("fields.join_and")}</option>
          <option value="or">{t("fields.join_or")}</option>
        </Select>
      )}
      {tests.map((test, index) => (
        <fieldset key={index} className="test" aria-label={t("fields.test", { number: index + 1 })}>
          <TestFields test={test} at={at} onChange={(next) => change({ join, tests: tests.with(index, next) })} />
          {tests.length > 1 && (
            <Remove
              name={t("fields.test", { number: index + 1 })}
              onClick={() => change({ join, tests: tests.toSpliced(index, 1) })}
            />
          )}
        </fieldset>
      ))}
      <Add onClick={() => change({ join, tests: [...tests, emptyTest] })}>{t("fields.addTest")}</Add>
    </>
  );
}

const operators = [...comparisons, "holds", "fails"] as const;

function TestFields({ test, onChange, at }: { test: Test; onChange: (test: Test) => void; at: Place | undefined }) {
  const { t } = useTranslation();
  const scope = useScope(at);
  const { left, operator, right } = test;
  const sort = sortOf(parse(left), scope);

  /** What is typed passes through other types on its way, so only a choice may change the rest of the test. */
  function changeLeft(left: string, chosen = false) {
    const sort = sortOf(parse(left), scope);
    const standsAlone = sort?.kind === "truth" || sort?.item;
    const undecided = !right && (operator === "==" || operator === "holds");
    const next: Test = { ...test, left, operator: undecided && sort ? (standsAlone ? "holds" : "==") : operator };
    onChange(chosen ? refit(next, sort) : next);
  }

  const subject = sort?.item ? "list" : !sort || sort.kind === "truth" || sort.kind === "number" ? "truth" : "value";
  return (
    <>
      <Expression
        label={t("fields.left")}
        value={left}
        at={at}
        onChange={changeLeft}
        onChoose={(left) => changeLeft(left, true)}
      />
      <Select
        label={t("fields.operator")}
        value={operator}
        onChange={({ target }) => onChange({ ...test, operator: operators[target.selectedIndex] ?? "==" })}
      >
        {operators.map((each) => (
          <option key={each} value={each}>
            {each === "holds" || each === "fails" ? t(`fields.${each}_${subject}`) : t(`fields.compare_${each}`)}
          </option>
        ))}
      </Select>
      {operator !== "holds" && operator !== "fails" && (
        <Expression
          label={t("fields.right")}
          value={right}
          at={at}
          expects={operator.endsWith("in") ? "list" : sort}
          onChange={(right) => onChange({ ...test, right })}
        />
      )}
    </>
  );
}

function FilterGuide({ value, onChange, at, wanted }: Props & { wanted?: string }) {
  const { t } = useTranslation();
  const scope = useScope(at);
  const outer = use(InnerNames);
  const itemOf = (code: string) => sortOf(parse(code), scope)?.item;
  const nameFor = (code: string) => {
    const kind = itemOf(code)?.kind;
    return freeName(kind === "card" ? "c" : kind === "player" ? "q" : "item", (name) => lookUp(scope, name));
  };
  const [filter, change] = useParts(value, (code) => readFilter(code, nameFor(code)), writeFilter, onChange);
  const { name, of, test } = filter;
  return (
    <>
      <Expression
        label={t("fields.from")}
        value={of}
        at={at}
        expects={wanted ?? "list"}
        onChange={(of) => change({ of, test, name: test ? name : nameFor(of) })}
      />
      <p className="muted">{t(itemOf(of)?.kind === "card" ? "fields.keepCards" : "fields.keepItems", { name })}</p>
      <InnerNames value={[{ name, kind: "local", sort: itemOf(of) }, ...outer]}>
        <ConditionGuide value={test} at={at} onChange={(test) => change({ ...filter, test })} />
      </InnerNames>
    </>
  );
}
