import type { Check, Name, Place, Type } from "./types";

/** The local names at a node or line. A line has those of the statement that starts there, or else of the last above. */
export function localsAt(check: Check, place: Place | undefined): Name[] {
  return (place ? positionsAt(check, place) : []).flatMap((position) => check.locals[position] ?? []);
}

type Scope = Check["scopes"][number];

/** A check's scopes by node and by function, as a large flow asks once for each of its nodes. */
const indexes = new WeakMap<Check, { nodes: Map<string | undefined, Scope>; flows: Map<string | undefined, Scope> }>();

function indexOf(check: Check) {
  const index = indexes.get(check) ?? {
    nodes: new Map(check.scopes.filter(({ at }) => at.node).map((scope) => [scope.at.node, scope])),
    flows: new Map(check.scopes.filter(({ at }) => at.flow && !at.node).map((scope) => [scope.at.flow, scope])),
  };
  indexes.set(check, index);
  return index;
}

function positionsAt(check: Check, { flow, node, line, column = Infinity }: Place) {
  if (!line) {
    const { nodes, flows } = indexOf(check);
    // A node that is newer than the check has at least its function's parameters.
    return nodes.get(node)?.before ?? flows.get(flow)?.after ?? [];
  }
  const [nearest] = check.scopes
    .filter(({ at }) => (at.line ?? Infinity) <= line && (at.line === line || (at.column ?? 0) <= column))
    .toSorted((a, b) => (b.at.line ?? 0) - (a.at.line ?? 0));
  return (nearest?.at.line === line ? nearest.before : nearest?.after) ?? [];
}

/** All that an expression can name at a place, locals first. The built-in functions come from useBuiltins. */
export function namesAt(check: Check, place: Place | undefined): Name[] {
  const locals = localsAt(check, place);
  return [...locals, ...check.globals.filter(({ name }) => !locals.some((local) => local.name === name))];
}

const step = /\.([\p{L}\p{N}_]+)|(\[[^[\]]*\])|\([^()]*\)/guy;

/** The type of a name with any members, items and calls after it, such as p.hand[0].suit. */
export function typeOf(check: Check, place: Place | undefined, expression: string): Type | undefined {
  const [, first, rest = ""] = /^([\p{L}\p{N}_]+)(.*)$/su.exec(expression.trim()) ?? [];
  let id = namesAt(check, place).find(({ name }) => name === first)?.type;
  let read = 0;
  for (const [whole, member, index] of rest.matchAll(step)) {
    const type = check.types[id ?? ""];
    if (member) id = type?.members?.find(({ name }) => name === member)?.type;
    else if (index && !index.includes(":")) id = type?.item;
    read += whole.length;
  }
  return read === rest.length ? check.types[id ?? ""] : undefined;
}
