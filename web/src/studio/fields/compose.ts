import { rename } from "./rename";
import type { Sort } from "./scope";
import { bare, parse, quote, type Term } from "./syntax";

/** An argument as a form holds it, which is how a statement holds its own. */
export type Field = { name?: string; value: string };

export type Call = { callee: string; args: Field[] };

/** Takes apart an expression that is one call. */
export function readCall(code: string): Call | undefined {
  const term = parse(code);
  if (term?.kind !== "call") return undefined;
  return { callee: term.callee, args: term.args.map(({ name, value }) => ({ name, value: value.code })) };
}

export function writeCall({ callee, args }: Call) {
  return `${callee}(${args.map(({ name, value }) => (name ? `${name} = ${value}` : value)).join(", ")})`;
}

/** How tightly each kind of expression holds together, loosest first. */
const strengths = ["tuple", "lambda", "choice", "or", "and", "not", "comparison", "value"] as const;
type Strength = (typeof strengths)[number];

export const comparisons = ["==", "!=", "<", "<=", ">", ">=", "in", "not in"] as const;
export type Comparison = (typeof comparisons)[number];

export function isComparison(operator: string): operator is Comparison {
  return comparisons.some((comparison) => comparison === operator);
}

function strengthOf(term: Term): Strength {
  if (term.kind === "tuple") return term.code.startsWith("(") ? "value" : "tuple";
  if (term.kind === "lambda" || term.kind === "choice") return term.kind;
  if (term.kind === "logic") return term.operator;
  if (term.kind === "unary" && term.operator === "not") return "not";
  return term.kind === "binary" && isComparison(term.operator) ? "comparison" : "value";
}

/** An expression as part of another, in brackets if it would otherwise fall apart there. */
function operand(code: string, least: Strength) {
  const term = parse(code);
  return term && strengths.indexOf(strengthOf(term)) < strengths.indexOf(least) ? `(${code})` : code;
}

/** One thing that is tested: two values compared, or one that should hold or not. */
export type Test = { left: string; operator: Comparison | "holds" | "fails"; right: string };

/** Tests of which all must hold, or any. A test's left side may be a whole condition of the other sort. */
export type Condition = { join: "and" | "or"; tests: Test[] };

export const emptyTest: Test = { left: "", operator: "==", right: "" };

/** A test whose left side is now of this type, without a number or text on its right that cannot be compared with it. */
export function refit(test: Test, sort: Sort | undefined): Test {
  const right = parse(test.right);
  if (!sort || (right?.kind !== "number" && right?.kind !== "text")) return test;
  if (sort.kind === "truth" || sort.item) return { ...test, operator: "holds", right: "" };
  if (sort.kind === "number" && right.kind === "text") return { ...test, right: "0" };
  const [first] = sort.values ?? [];
  const suits = right.kind === "text" && sort.values?.includes(right.value);
  return first === undefined || suits ? test : { ...test, operator: "==", right: quote(first) };
}

export function readCondition(code: string): Condition {
  const term = parse(code);
  if (!term) return { join: "and", tests: [code.trim() ? { left: code, operator: "holds", right: "" } : emptyTest] };
  return term.kind === "logic"
    ? { join: term.operator, tests: term.terms.map(readTest) }
    : { join: "and", tests: [readTest(term)] };
}

function readTest(written: Term): Test {
  const term = bare(written);
  if (term.kind === "binary" && isComparison(term.operator)) {
    return { left: term.left.code, operator: term.operator, right: term.right.code };
  }
  return term.kind === "unary" && term.operator === "not"
    ? { left: term.of.code, operator: "fails", right: "" }
    : { left: term.code, operator: "holds", right: "" };
}

/** Writes a condition without the tests that have not been begun. */
export function writeCondition({ join, tests }: Condition) {
  const written = tests.filter(({ left, right }) => left || right).map(writeTest);
  return written.map((test) => (written.length > 1 ? operand(test, join) : test)).join(` ${join} `);
}

function writeTest({ left, operator, right }: Test) {
  if (operator === "holds") return left;
  if (operator === "fails") return `not ${operand(left, "not")}`;
  return `${operand(left, "value")} ${operator} ${operand(right, "value")}`.trim();
}

/** The items of a list or zone that pass a test, in which each is called by the name. */
export type Filter = { name: string; of: string; test: string };

/** Reads any expression as a filter: one that filters nothing yet gets the given name for its items. */
export function readFilter(code: string, name: string): Filter {
  const term = parse(code);
  return term?.kind === "comprehension" && term.item.code === term.name
    ? { name: term.name, of: term.of.code, test: term.test?.code ?? "" }
    : { name, of: code, test: "" };
}

export function writeFilter({ name, of, test }: Filter) {
  return test ? `[${name} for ${name} in ${operand(of, "or")} if ${operand(test, "or")}]` : of;
}

/** The test in an action's condition, without a lambda that does no more than name the action's parameters. */
export function readRequirement(code: string, parameters: string[]) {
  const term = parse(code);
  return term?.kind === "lambda" && term.parameters.every((name) => parameters.includes(name)) ? term.body.code : code;
}

export function writeRequirement(test: string, parameters: string[]) {
  const used = parameters.filter((name) => rename(test, name, "") !== test);
  return used.length === 0 || parse(test)?.kind === "lambda" ? test : `lambda ${used.join(", ")}: ${test}`;
}
