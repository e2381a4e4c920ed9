import type { Wire } from "../../../api/client";
import { nodes } from "../../design/tree";
import type { Check, Design } from "../../design/types";
import { quote, treeOf } from "../../fields/syntax";
import { mapExpressions, mapped, patched } from "./expressions";
import { mapUses, type Subject } from "./uses";

/** Makes the uses of something, and its translations, follow a new name. Its declaration is the caller's to change. */
export function renameUses(design: Design, check: Check | undefined, subject: Subject, name: string): Design {
  const renamed = mapUses(design, check, subject, () => ("of" in subject ? quote(name) : name));
  const translations = mapped(renamed.translations, (translation) => {
    const texts = new Map(Object.entries(translation.texts));
    const translated = texts.get(subject.name);
    if (translated === undefined || texts.has(name)) return translation;
    if (!isStillShown(renamed, subject.name)) texts.delete(subject.name);
    return { ...translation, texts: Object.fromEntries(texts.set(name, translated)) };
  });
  return patched(renamed, { translations });
}

/** Whether a design has a text besides the declaration that is being renamed. */
function isStillShown({ translations, ...rest }: Design, text: string) {
  const all = JSON.stringify(rest, (key, value) =>
    ["at", "kind", "owner", "value"].includes(key) ? undefined : value,
  );
  let quoted = false;
  mapExpressions(rest, (code) => {
    quoted ||= code.includes(quote(text));
    return code;
  });
  return quoted || all.split(`:${quote(text)}`).length > 2;
}

export const roles = ["rank", "suit", "title", "text", "picture"] as const;

/** How players see a property of cards, be it described or not. */
export function describe(design: Design, name: string): Wire["DesignProperty"] {
  return design.properties?.find((known) => known.name === name) ?? { name, role: roles.find((role) => role === name) };
}

export function withProperty(design: Design, name: string, property: Wire["DesignProperty"]): Design {
  const { properties = [] } = design;
  const index = properties.findIndex((known) => known.name === name);
  return { ...design, properties: index < 0 ? [...properties, property] : properties.with(index, property) };
}

/** Renames a property on every card. It keeps its part in the card's face. */
export function renameProperty(design: Design, check: Check | undefined, from: string, name: string): Design {
  const renamed = renameUses(design, check, { name: from, owner: "card" }, name);
  const zones = mapped(renamed.zones, (zone) => {
    const cards = mapped(zone.cards, (group) => {
      const properties = mapped(group.properties, (field) => (field.name === from ? { ...field, name } : field));
      return patched(group, { properties });
    });
    return patched(zone, { cards });
  });
  const property = describe(design, from);
  const described = property.role || design.properties?.includes(property);
  return described ? withProperty({ ...renamed, zones }, from, { ...property, name }) : { ...renamed, zones };
}

export function propertiesOf(design: Design) {
  const fields = (design.zones ?? []).flatMap((zone) => zone.cards ?? []).flatMap((group) => group.properties);
  return [...new Set([...fields, ...(design.properties ?? [])].flatMap(({ name }) => name ?? []))];
}

/** The names that are declared for an owner. */
export function declaredNames(design: Design, owner = "table", board?: string) {
  const { zones = [], variables = [], enums = [], constants = [], options = [], boards = [], combos = [] } = design;
  const owned = [...zones, ...variables.filter((one) => one.board === board)].filter((one) => one.owner === owner);
  const rest = owner === "table" ? [enums, constants, options, boards, combos, design.functions].flat() : [];
  return new Set([...[...owned, ...rest].map(({ name }) => name), ...(owner === "card" ? propertiesOf(design) : [])]);
}

/** The names that a part cannot take. One of the table's would also capture any local or built-in of that name. */
export function takenNames(design: Design, owner = "table", board?: string) {
  const taken = declaredNames(design, owner, board);
  if (owner !== "table") return taken;
  for (const name of design.functions.flatMap((flow) => flow.parameters ?? [])) taken.add(name);
  for (const { statement } of nodes(design)) if (statement.kind === "loop") taken.add(statement.target ?? "");
  mapExpressions(design, (code) => {
    const { source, tree } = treeOf(code);
    tree.iterate({
      enter({ node }) {
        if (node.name !== "VariableName" || node.nextSibling?.name === "AssignOp") return;
        taken.add(source.slice(node.from, node.to));
      },
    });
    return code;
  });
  return taken;
}

export function freshName(wanted: string, taken: ReadonlySet<string>) {
  let name = wanted;
  for (let n = 2; taken.has(name); n++) name = `${wanted}_${n}`;
  return name;
}

const reserved = new Set(
  `and as assert async await break class continue def del elif else except finally for from global if import in is
  lambda load nonlocal not or pass raise return try while with yield True False None`.split(/\s+/),
);

/** Turns what was typed into a name, as "draw pile" into draw_pile. It gives nothing if that cannot be done. */
export function toName(typed: string) {
  const name = typed.trim().replace(/[\s-]+/g, "_");
  return /^[\p{L}_][\p{L}\d_]*$/u.test(name) && !reserved.has(name) ? name : undefined;
}
