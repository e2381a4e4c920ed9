// Edits of a design's statements. None changes its argument, and each keeps the identity of whatever it leaves alone.
import type { Design, Flow, Statement } from "./types";

type Branch = "body" | "else";

/** A gap between statements: in a flow's own body or, with a parent, in a branch of that node. */
export type Slot = { flow: string; parent?: string; branch: Branch; index: number };

/** A statement, and the slot just before it. */
export type Found = { statement: Statement; slot: Slot };

export function idOf(statement: Statement) {
  return statement.at?.node ?? "";
}

/** Every statement of a body, each before those inside it. */
export function* walk(body: readonly Statement[] | undefined): Generator<Statement> {
  for (const statement of body ?? []) {
    yield statement;
    yield* walk(statement.body);
    yield* walk(statement.else);
  }
}

/** Every statement of a design with its slot, in reading order. */
export function* nodes(design: Design): Generator<Found> {
  function* within(body: Statement[] | undefined, where: Omit<Slot, "index">): Generator<Found> {
    for (const [index, statement] of (body ?? []).entries()) {
      yield { statement, slot: { ...where, index } };
      for (const branch of ["body", "else"] as const) {
        yield* within(statement[branch], { flow: where.flow, parent: idOf(statement), branch });
      }
    }
  }
  for (const flow of design.functions) yield* within(flow.body, { flow: flow.name, branch: "body" });
}

export function find(design: Design, id: string): Found | undefined {
  return [...nodes(design)].find(({ statement }) => idOf(statement) === id);
}

/** Returns a function that gives, at each call, an id that no node of the design has. */
function freshIds(design: Design) {
  const taken = new Set(Array.from(nodes(design), ({ statement }) => idOf(statement)));
  let last = taken.size;
  return () => {
    do last++;
    while (taken.has(`n${last}`));
    return `n${last}`;
  };
}

/** Copies of statements, or new ones without places, with ids that the design does not have yet. */
export function clone(design: Design, statements: readonly Statement[]): Statement[] {
  const next = freshIds(design);
  const copies = structuredClone([...statements]);
  for (const statement of walk(copies)) statement.at = { node: next() };
  return copies;
}

function mapSame<Item>(items: Item[], change: (item: Item, index: number) => Item | Item[]) {
  const changed = items.flatMap(change);
  return changed.length === items.length && changed.every((item, i) => item === items[i]) ? items : changed;
}

/** Replaces each statement of a body, the inner ones first, with any number of them. */
function rewrite(body: Statement[], change: (statement: Statement) => Statement | Statement[]): Statement[] {
  return mapSame(body, (statement) => {
    let changed = statement;
    for (const branch of ["body", "else"] as const) {
      const inner = statement[branch] && rewrite(statement[branch], change);
      if (inner !== statement[branch]) changed = { ...changed, [branch]: inner };
    }
    return change(changed);
  });
}

function withBodies(design: Design, change: (flow: Flow) => Statement[]): Design {
  const functions = mapSame(design.functions, (flow) => {
    const body = change(flow);
    return body === flow.body ? flow : { ...flow, body };
  });
  return functions === design.functions ? design : { ...design, functions };
}

/** Replaces every statement of a design, the inner ones first, with any number of them. */
export function mapStatements(design: Design, change: (statement: Statement) => Statement | Statement[]) {
  return withBodies(design, (flow) => rewrite(flow.body, change));
}

export function update(design: Design, id: string, change: (statement: Statement) => Statement) {
  return mapStatements(design, (statement) => (idOf(statement) === id ? change(statement) : statement));
}

/** Takes out nodes, with all that is inside them. */
export function remove(design: Design, ids: Iterable<string>) {
  const gone = new Set(ids);
  return mapStatements(design, (statement) => (gone.has(idOf(statement)) ? [] : statement));
}

/** Puts statements in a slot. They must have ids of their own, as from clone. */
export function insert(design: Design, slot: Slot, statements: Statement[]) {
  const placed = rewrite(statements, (statement) => ({ ...statement, at: { flow: slot.flow, node: idOf(statement) } }));
  const into = (body: Statement[] = []) => body.toSpliced(slot.index, 0, ...placed);
  if (slot.parent === undefined) {
    return withBodies(design, (flow) => (flow.name === slot.flow ? into(flow.body) : flow.body));
  }
  return update(design, slot.parent, (parent) => ({ ...parent, [slot.branch]: into(parent[slot.branch]) }));
}

/** Those of some nodes that are not inside another of them, in reading order. */
export function outermost(design: Design, ids: Iterable<string>): Found[] {
  const wanted = new Set(ids);
  const found: Found[] = [];
  for (const node of nodes(design)) {
    if (!wanted.has(idOf(node.statement))) continue;
    for (const inner of walk([node.statement])) wanted.delete(idOf(inner));
    found.push(node);
  }
  return found;
}

/** Moves nodes to a slot, as counted before the move. If that is inside one of them, or is gone, nothing changes. */
export function move(design: Design, ids: Iterable<string>, slot: Slot) {
  const moved = outermost(design, ids);
  const statements = moved.map(({ statement }) => statement);
  const rest = remove(design, statements.map(idOf));
  const ahead = moved.filter(
    ({ slot: from }) =>
      from.flow === slot.flow && from.parent === slot.parent && from.branch === slot.branch && from.index < slot.index,
  );
  const result = insert(rest, { ...slot, index: slot.index - ahead.length }, statements);
  return result === rest || moved.length === 0 ? design : result;
}

/** The lists of a design that hold declarations. The flow of one's place is its path, such as "zones.2". */
export const sections = [
  "options",
  "enums",
  "constants",
  "zones",
  "boards",
  "variables",
  "combos",
  "translations",
] as const;
export type Section = (typeof sections)[number];

/**
 * Brings every place up to date, after any edit: a statement's flow is its function's name, its id is its own, and a
 * declaration's flow is its path.
 */
export function stamp(design: Design): Design {
  const placed = <Part extends Pick<Flow, "at">>(part: Part, flow: string): Part =>
    part.at?.flow === flow && !part.at.line ? part : { ...part, at: { flow } };
  const within = <Part extends object>(part: Part, key: string, path: string): Part => {
    const items = (part as Record<string, Pick<Flow, "at">[] | undefined>)[key];
    const stamped = items && mapSame(items, (item, i) => declaration(item, `${path}${key}.${i}`));
    return stamped === items ? part : { ...part, [key]: stamped };
  };
  const declaration = (part: Pick<Flow, "at">, path: string): Pick<Flow, "at"> =>
    within(within(placed(part, path), "cards", `${path}.`), "patterns", `${path}.`);

  const next = freshIds(design);
  const seen = new Set([""]);
  const withIds = withBodies(design, ({ name: flow, body }) =>
    rewrite(body, (statement) => {
      const node = seen.has(idOf(statement)) ? next() : idOf(statement);
      seen.add(node);
      return statement.at?.flow === flow && statement.at.node === node
        ? statement
        : { ...statement, at: { flow, node } };
    }),
  );
  const functions = mapSame(withIds.functions, (flow) => placed(flow, flow.name));
  const whole = placed(functions === withIds.functions ? withIds : { ...withIds, functions }, "game");
  return sections.reduce((stamped, section) => within(stamped, section, ""), whole);
}
