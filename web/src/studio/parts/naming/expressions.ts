import type { Design, Field, Place, Statement } from "../../design";

/** Where an expression stands, with the local names that hide declared ones there. */
export type Site = { at: Place; locals: string[] };

type Change = (code: string, site: Site) => string;

/** A copy of an object with some entries changed, or the object itself if they are as they were. */
export function patched<Part extends object>(part: Part, entries: Partial<Part>): Part {
  const changed = Object.entries(entries).filter(([key, value]) => part[key as keyof Part] !== value);
  return changed.length > 0 ? { ...part, ...Object.fromEntries(changed) } : part;
}

/** Maps a list that may be absent, and gives it back if no item changed. */
export function mapped<Item>(items: Item[] | undefined, change: (item: Item, index: number) => Item) {
  const changed = items?.map(change);
  return changed?.some((item, i) => item !== items?.[i]) ? changed : items;
}

/** Replaces every expression of a design. Whatever stays the same keeps its identity. */
export function mapExpressions(design: Design, change: Change): Design {
  function own<Part extends object>(part: Part, site: Site, ...keys: (keyof Part)[]) {
    const codes = keys.flatMap((key) => (part[key] ? [[key, change(String(part[key]), site)]] : []));
    return patched(part, Object.fromEntries(codes));
  }
  const fields = (list: Field[] | undefined, site: Site) => mapped(list, (field) => own(field, site, "value"));
  const top = (flow: string): Site => ({ at: { flow }, locals: [] });

  function body(statements: Statement[] | undefined, locals: string[]): Statement[] | undefined {
    return mapped(statements, (statement) => {
      const site = { at: statement.at ?? {}, locals };
      const isLoop = statement.kind === "loop";
      const bound = (isLoop && statement.target?.match(/[\p{L}\p{N}_]+/gu)) || [];
      return patched(own(isLoop ? statement : own(statement, site, "target"), site, "value", "function"), {
        arguments: fields(statement.arguments, site),
        body: body(statement.body, [...locals, ...bound]),
        else: body(statement.else, locals),
      });
    });
  }

  return patched(design, {
    options: mapped(design.options, (option, i) => own(option, top(`options.${i}`), "values", "default")),
    constants: mapped(design.constants, (constant, i) => own(constant, top(`constants.${i}`), "value")),
    boards: mapped(design.boards, (board, i) => own(board, top(`boards.${i}`), "rows", "columns")),
    variables: mapped(design.variables, (variable, i) => own(variable, top(`variables.${i}`), "initial", "board")),
    zones: mapped(design.zones, (zone, i) => {
      const site = top(`zones.${i}`);
      const cards = mapped(zone.cards, (group) =>
        patched(own(group, site, "copies"), { properties: fields(group.properties, site) }),
      );
      return patched(zone, { cards });
    }),
    combos: mapped(design.combos, (family, i) => {
      const site = top(`combos.${i}`);
      const patterns = mapped(family.patterns, (one) => patched(one, { settings: fields(one.settings, site) }));
      return patched(own(family, site, "wild", "natural", "strength"), { patterns });
    }),
    functions: mapped(design.functions, (flow) => patched(flow, { body: body(flow.body, flow.parameters ?? []) })),
  });
}
