import { createContext, use } from "react";
import { useTranslation } from "react-i18next";
import type { Builtin, Parameter, Place } from "../design";
import { Call } from "./Call";
import { type Field, readCall, readRequirement, writeCall, writeRequirement } from "./compose";
import { Expression } from "./Expression";
import { Problems, useProblems } from "./Problems";
import { freeName, type Known, namesIn, type Scope, sortCalled, sortOf } from "./scope";
import { parse, quote } from "./syntax";
import { useParts } from "./useParts";
import { InnerNames, useScope } from "./useScope";

/** A kind of call that can be added within another, with the code and the name that a new one gets. */
type Addition = { builtin: Builtin; start: string; name: string };

const parameterNames: Record<string, string> = { pick: "cards", number: "amount" };

/** The calls that a rest takes: actions in an ask, and parameters or requirements in an action. */
export function usePartsOf(outer: Builtin, parameter: Parameter, args: Field[], at: Place | undefined): Addition[] {
  const { t } = useTranslation();
  const scope = useScope(at);
  const player = scope.locals.find(({ sort }) => sort?.kind === "player");
  const hand = player?.sort?.members?.find(({ sort }) => sort?.kind === "zone" && !sort.faceDown);
  const starts: Record<string, string> = {
    action: quote(freeName("play", (name) => args.some(({ value }) => value.startsWith(`action(${quote(name)}`)))),
    pick: player && hand ? `${player.name}.${hand.name}` : "",
    number: "1, 10",
    one_of: namesIn(scope).find(({ kind }) => kind === "enum")?.name ?? "players",
    require: ["True", quote("not_allowed"), quote(t("fields.notAllowed"))].join(", "),
  };
  return scope.builtins
    .filter(({ within, result }) => within?.includes(outer.name) && result === parameter.expects)
    .map((builtin) => ({
      builtin,
      start: `${builtin.name}(${starts[builtin.name] ?? ""})`,
      name: parameterNames[builtin.name] ?? "choice",
    }));
}

/** What the player gives with the action that is being edited, which its requirements can read. */
const Given = createContext<Known[]>([]);

type Props = { value: string; onChange: (value: string) => void; at: Place | undefined };

/** The form for a call within a call. What is not one of the expected calls is shown as an expression. */
export function Part({ value, onChange, at, parts }: Props & { parts: Addition[] }) {
  const { t } = useTranslation();
  const scope = useScope(at);
  const outer = use(Given);
  const problems = useProblems(at);
  const [call, change] = useParts(value, readCall, writeCall, onChange);
  const builtin = parts.find(({ builtin }) => builtin.name === call?.callee)?.builtin;
  if (!call || !builtin) return <Expression label={t("fields.formula")} value={value} onChange={onChange} at={at} />;
  return (
    <Given value={builtin.result === "action" ? call.args.flatMap((field) => givenBy(field, scope)) : outer}>
      <Call
        key={builtin.name}
        builtin={builtin}
        args={call.args}
        onChange={(args) => change({ ...call, args })}
        placeOf={() => at && { ...at, field: undefined }}
      />
      <Problems problems={problems} />
    </Given>
  );
}

/** The names that one of an action's parameters gives to its requirements. */
function givenBy({ name, value }: Field, scope: Scope): Known[] {
  const call = parse(value);
  if (!name || call?.kind !== "call") return [];
  const known = (name: string, sort: Known["sort"]): Known => ({ name, kind: "local", sort });
  const forming = call.args.find((argument) => argument.name === "forming");
  switch (call.callee) {
    case "number":
      return [known(name, { kind: "number" })];
    case "one_of":
      return [known(name, sortOf(call.args[0]?.value, scope)?.item)];
    case "pick":
      if (forming) return [known(name, sortCalled("cards", scope)), known("combo", sortOf(forming.value, scope))];
      return [known(name, sortCalled(call.args[1] && call.args[1].name !== "ordered" ? "cards" : "card", scope))];
  }
  return [];
}

/** A condition on what the player gives. The lambda that the language wants around it is kept out of sight. */
export function Requirement({ label, value, onChange, at }: Props & { label: string }) {
  const given = use(Given);
  const outer = use(InnerNames);
  const names = given.map(({ name }) => name);
  const [test, change] = useParts(
    value,
    (code) => readRequirement(code, names),
    (test: string) => writeRequirement(test, names),
    onChange,
  );
  return (
    <InnerNames value={[...given, ...outer]}>
      <Expression label={label} value={test} onChange={change} at={at} expects="truth" choices={["NO_FAULT"]} />
    </InnerNames>
  );
}
