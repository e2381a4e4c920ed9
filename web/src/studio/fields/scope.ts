import { localsAt } from "../design/scope";
import type { Builtin, Check, Design, Name, Place, Type } from "../design/types";
import { isComparison } from "./compose";
import type { Term } from "./syntax";

/** One of the checker's types, with links in place of ids. */
export type Sort = Pick<Type, "kind" | "name" | "values"> & {
  item?: Sort;
  members?: Known[];
  /** Whether it is a zone that nobody sees, whose first card is then its top one. */
  faceDown?: boolean;
};

/** A name that an expression can use. */
export type Known = Omit<Name, "type"> & { sort?: Sort };

/** All that is known at one place in the rules. */
export type Scope = {
  /** The innermost first. */
  locals: Known[];
  globals: ReadonlyMap<string, Known>;
  sorts: ReadonlyMap<string, Sort>;
  builtins: Builtin[];
};

export const emptyScope: Scope = { locals: [], globals: new Map(), sorts: new Map(), builtins: [] };

/** Gives a function that finds the scope at any place that a check covers. */
export function scopesOf(check: Check | undefined, zones: Design["zones"], builtins: Builtin[]) {
  if (!check) return () => ({ ...emptyScope, builtins });
  const sorts = new Map<string, Sort>();
  const known = ({ type, ...name }: Name): Known => ({ ...name, sort: sorts.get(type) });
  for (const [id, { kind, name, values }] of Object.entries(check.types)) {
    const faceDown = kind === "zone" && zones?.some((zone) => zone.name === name && zone.seenBy === "nobody");
    sorts.set(id, { kind, name, values, faceDown });
  }
  for (const [id, sort] of sorts) {
    sort.item = sorts.get(check.types[id]?.item ?? "");
    sort.members = check.types[id]?.members?.map(known);
  }
  const globals = new Map(check.globals.map((name) => [name.name, known(name)]));
  return (at?: Place): Scope => ({ locals: localsAt(check, at).map(known), globals, sorts, builtins });
}

export function lookUp(scope: Scope, name: string) {
  return scope.locals.find((local) => local.name === name) ?? scope.globals.get(name);
}

/** The built-in with a name, unless one of the author's own names hides it. */
export function builtinNamed(scope: Scope, name: string) {
  const own = lookUp(scope, name);
  return own && own.kind !== "builtin" ? undefined : scope.builtins.find((builtin) => builtin.name === name);
}

/** What a loop calls a count that it does not use. */
export const unnamed = "_";

export function namesIn(scope: Scope) {
  const all = [...scope.locals, ...scope.globals.values()];
  return all.filter((known) => known.name !== unnamed && lookUp(scope, known.name) === known);
}

/** A scope with one more name, as inside a comprehension. */
export function within(scope: Scope, name: string, sort: Sort | undefined): Scope {
  return { ...scope, locals: [{ name, kind: "local", sort }, ...scope.locals] };
}

/** A name that is not in use: the one that is wished for, with a number after it if need be. */
export function freeName(wish: string, taken: (name: string) => unknown) {
  let name = wish;
  for (let n = 2; taken(name); n++) name = `${wish}${n}`;
  return name;
}

function listOf(item: Sort | undefined): Sort {
  return { kind: item?.kind === "card" ? "cards" : "list", item };
}

/** The type that a built-in's description means by a word, if it means just one. */
export function sortCalled(word: string | undefined, scope: Scope): Sort | undefined {
  if (word === "number" || word === "truth" || word === "text") return { kind: word };
  if (word === "card" || word === "player") return scope.sorts.get(word) ?? { kind: word };
  if (word === "cards") return listOf(sortCalled("card", scope));
  if (word === "players") return listOf(sortCalled("player", scope));
  if (word === "list") return listOf(undefined);
}

/** The type of an expression, as far as offering and saying need it. The checker alone judges whether it is right. */
export function sortOf(term: Term | undefined, scope: Scope): Sort | undefined {
  const sort = infer(term, scope);
  return sort?.kind === "unknown" || sort?.kind === "none" ? undefined : sort;
}

function infer(term: Term | undefined, scope: Scope): Sort | undefined {
  switch (term?.kind) {
    case "name":
      return lookUp(scope, term.code)?.sort;
    case "number":
    case "text":
      return { kind: term.kind };
    case "constant":
      return term.code === "None" ? undefined : { kind: "truth" };
    case "group":
      return sortOf(term.inner, scope);
    case "member":
      return sortOf(term.of, scope)?.members?.find(({ name }) => name === term.name)?.sort;
    case "index":
      return sortOf(term.of, scope)?.item;
    case "slice":
      return listOf(sortOf(term.of, scope)?.item);
    case "list":
      return listOf(sortOf(term.items[0], scope));
    case "comprehension":
      return listOf(sortOf(term.item, within(scope, term.name, sortOf(term.of, scope)?.item)));
    case "unary":
      return { kind: term.operator === "not" ? "truth" : "number" };
    case "binary": {
      const left = isComparison(term.operator) ? { kind: "truth" as const } : sortOf(term.left, scope);
      return left?.item ? listOf(left.item) : left;
    }
    case "logic": {
      const sorts = term.terms.map((each) => sortOf(each, scope));
      return sorts.find((sort) => sort?.kind === "truth") ?? sorts[0];
    }
    case "choice":
      return sortOf(term.yes, scope) ?? sortOf(term.no, scope);
    case "call":
      return resultOf(term.callee, sortOf(term.args[0]?.value, scope), scope);
  }
}

function resultOf(callee: string, first: Sort | undefined, scope: Scope) {
  const own = lookUp(scope, callee);
  if (own) return own.kind === "enum" ? own.sort?.item : own.sort;
  const result = builtinNamed(scope, callee)?.result;
  if (result === "item") return first?.item ?? first;
  if (result === "same") return first?.item ? listOf(first.item) : first;
  return sortCalled(result, scope);
}

/**
 * What a field wants: a type, an enum by its name, or a word that describes a built-in's parameter. The word "target"
 * asks for something that can be assigned to.
 */
export type Expects = string | Sort | undefined;

/** Turns an enum's name into its type, and leaves the rest. */
export function resolve(expects: Expects, scope: Scope) {
  const named = typeof expects === "string" ? scope.globals.get(expects) : undefined;
  return (named?.kind === "enum" && named.sort?.item) || expects;
}

const accepted: Record<string, Sort["kind"][]> = {
  cards: ["zone", "cards", "card"],
  list: ["list", "cards", "zone"],
  condition: ["truth"],
};

export function fits(sort: Sort | undefined, expects: Expects): boolean {
  if (!expects || expects === "any") return sort?.kind !== "nothing";
  if (!sort) return false;
  if (typeof expects !== "string") {
    if (expects.item) return fits(sort.item, expects.item);
    return sort.kind === expects.kind && sort.name === expects.name;
  }
  if (expects === "players") return ["player", "team"].includes((sort.item ?? sort).kind);
  return accepted[expects]?.includes(sort.kind) ?? sort.kind === expects;
}
