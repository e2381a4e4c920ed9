// What the graph needs to know and do to statements, beyond the studio's common edits.

import { type Found, idOf, insert, mapStatements, outermost, remove, type Slot } from "../design/tree";
import type { Design, Statement } from "../design/types";
import { rename } from "../fields/rename";

export const keyOf = ({ parent = "", branch, index }: Slot) => `${encodeURIComponent(parent)}/${branch}/${index}`;

/** The if that is all of another's else. */
export function elseIf({ else: otherwise }: Statement) {
  return otherwise?.length === 1 && otherwise[0]?.kind === "if" ? otherwise[0] : undefined;
}

export const holdsOthers = ({ kind }: Statement) => kind === "if" || kind === "loop";

export const after = ({ slot }: Found): Slot => ({ ...slot, index: slot.index + 1 });

/** The slot that play comes to next: inside an if or a loop, and after anything else. */
export function onward(found: Found): Slot {
  if (!holdsOthers(found.statement)) return after(found);
  return { flow: found.slot.flow, parent: idOf(found.statement), branch: "body", index: 0 };
}

/** Every slot of a block, in reading order. */
export function slotsOf(block: Statement[] | undefined, where: Omit<Slot, "index">): Slot[] {
  const inner = (block ?? []).flatMap((statement, index) => {
    const branch = (branch: Slot["branch"]) =>
      slotsOf(statement[branch], { ...where, parent: idOf(statement), branch });
    const held = [holdsOthers(statement) ? branch("body") : [], statement.kind === "if" ? branch("else") : []];
    return [...held.flat(), { ...where, index: index + 1 }];
  });
  return [{ ...where, index: 0 }, ...inner];
}

/** Whether play never goes on from a statement to the next. */
export function stops(statement: Statement, design: Design): boolean {
  const { kind, function: name, body = [], else: otherwise = [] } = statement;
  const ends = (block: Statement[]) => block.some((inner) => stops(inner, design));
  if (kind === "if") return ends(body) && ends(otherwise);
  if (kind === "loop") return !statement.target && statement.value === "True" && !breaks(body);
  if (kind === "call") return (name === "end" || name === "fail") && !design.functions.some((own) => own.name === name);
  return kind !== "do";
}

function breaks(block: Statement[] = []): boolean {
  return block.some(
    ({ kind, ...inner }) => kind === "break" || (kind === "if" && (breaks(inner.body) || breaks(inner.else))),
  );
}

/** Puts some nodes into a new if or loop, where the first of them was. */
export function wrap(design: Design, ids: string[], wrapper: Statement) {
  const wrapped = outermost(design, ids);
  if (!wrapped[0]) return design;
  return insert(remove(design, ids), wrapped[0].slot, [{ ...wrapper, body: wrapped.map((each) => each.statement) }]);
}

/** Takes away an if or a loop, and leaves what it held. */
export function unwrap(design: Design, id: string) {
  return mapStatements(design, (statement) =>
    idOf(statement) === id ? [...(statement.body ?? []), ...(statement.else ?? [])] : statement,
  );
}

/** The variables that a statement's target names. */
export function namesIn(target = "") {
  return target.split(",").flatMap((part) => /^\s*([\p{L}\p{N}_]+)\s*$/u.exec(part)?.[1] ?? []);
}

/** The expressions of one statement. */
export function expressionsOf({ target = "", value = "", arguments: given = [] }: Statement) {
  return [target, value, ...given.map((argument) => argument.value)];
}

/** Whether a statement calls a function, or hands it to another. */
export function uses(statement: Statement, name: string) {
  return statement.function === name || expressionsOf(statement).some((code) => rename(code, name, "_") !== code);
}

/** Every name that a design declares for all its functions. */
export function declaredNames(design: Design) {
  const { options, enums, constants, zones, boards, variables, combos, functions } = design;
  const shared = [...(zones ?? []), ...(variables ?? [])].filter(({ owner }) => owner === "table");
  const declared = [options, enums, constants, boards, combos, functions, shared];
  return new Set(declared.flatMap((parts) => parts?.map(({ name }) => name) ?? []));
}

/** A name like the one wanted that is not taken. */
export function unused(wanted: string, taken: Set<string>) {
  let name = wanted;
  for (let number = 2; taken.has(name); number++) name = `${wanted}${number}`;
  return name;
}
