// Edits of whole functions, which take their uses along.

import { mapStatements, walk } from "../design/tree";
import type { Design, Flow, Statement } from "../design/types";
import { rename } from "../fields/rename";
import { declaredNames, namesIn } from "./tree";

const reserved =
  `and as assert async await break class continue def del elif else except finally for from global if import
  in is lambda load nonlocal not or pass raise return try while with yield True False None`.split(/\s+/);

export const isName = (name: string) => /^[\p{L}_][\p{L}\d_]*$/u.test(name) && !reserved.includes(name);

/** The names that some functions give to their parameters and variables, with all that the design declares. */
export function takenNames(design: Design, flows: Flow[]) {
  const locals = flows.flatMap(({ parameters = [], body }) => [
    ...parameters,
    ...[...walk(body)].flatMap(({ target }) => namesIn(target)),
  ]);
  return new Set([...declaredNames(design), ...locals]);
}

export function updateFlow(design: Design, name: string, changes: Partial<Flow>): Design {
  return {
    ...design,
    functions: design.functions.map((flow) => (flow.name === name ? { ...flow, ...changes } : flow)),
  };
}

/** Changes a name in some of the expressions of a part of a design. */
function renamed<Part extends object>(part: Part, keys: (keyof Part)[], from: string, to: string): Part {
  const changes = keys.flatMap((key) => {
    const code = part[key];
    return typeof code === "string" && code.includes(from) ? [[key, rename(code, from, to)]] : [];
  });
  return changes.length > 0 ? { ...part, ...Object.fromEntries(changes) } : part;
}

function renamedIn(statement: Statement, from: string, to: string): Statement {
  const changed = renamed(statement, ["function", "target", "value"], from, to);
  const given = statement.arguments?.map((argument) => renamed(argument, ["value"], from, to));
  return given ? { ...changed, arguments: given } : changed;
}

export function renameFlow(design: Design, from: string, to: string): Design {
  return {
    ...updateFlow(
      mapStatements(design, (statement) => renamedIn(statement, from, to)),
      from,
      { name: to },
    ),
    constants: design.constants?.map((constant) => renamed(constant, ["value"], from, to)),
    variables: design.variables?.map((variable) => renamed(variable, ["initial"], from, to)),
    combos: design.combos?.map((family) => renamed(family, ["wild", "strength"], from, to)),
  };
}

const parametersOf = (design: Design, name: string) =>
  design.functions.find((flow) => flow.name === name)?.parameters ?? [];

export function renameParameter(design: Design, flow: string, from: string, to: string) {
  const changed = mapStatements(design, (statement) => {
    if (statement.at?.flow === flow) return renamedIn(statement, from, to);
    if (statement.function !== flow) return statement;
    return { ...statement, arguments: statement.arguments?.map((given) => renamed(given, ["name"], from, to)) };
  });
  return updateFlow(changed, flow, {
    parameters: parametersOf(design, flow).map((name) => (name === from ? to : name)),
  });
}

/** Takes away a parameter, and what each node that calls the function gives for it. */
export function removeParameter(design: Design, flow: string, index: number) {
  const parameters = parametersOf(design, flow);
  const changed = mapStatements(design, (statement) => {
    if (statement.function !== flow) return statement;
    const kept = statement.arguments?.filter(({ name }, at) => (name ? name !== parameters[index] : at !== index));
    return { ...statement, arguments: kept };
  });
  return updateFlow(changed, flow, { parameters: parameters.toSpliced(index, 1) });
}
