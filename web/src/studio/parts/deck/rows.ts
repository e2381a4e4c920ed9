// A deck's groups of cards, seen as the rows of a table.
import type { Wire } from "../../../api/client";
import type { Check, Design } from "../../design";
import { readLiteral, type Sort, writeLiteral } from "../literals";
import type { Group } from "../presets";

export type Column = Sort & { name: string };

/** The type of a property of cards, as far as the checker knows it. */
export function typeOfProperty(check: Check | undefined, name: string) {
  return check?.types[check.types.card?.members?.find((member) => member.name === name)?.type ?? ""];
}

/** Whether a group declares just one kind of card, all in plain values. */
export function isRow({ properties }: Group) {
  return properties.every(({ name, value }) => name && readLiteral(value));
}

export function columnsOf(rows: Group[], known: Column[]) {
  const columns = new Map(known.map((column) => [column.name, column]));
  for (const { name = "", value } of rows.flatMap((row) => row.properties)) {
    const literal = readLiteral(value);
    if (literal) columns.set(name, { name, kind: literal.kind, enum: literal.enum ?? columns.get(name)?.enum });
  }
  return [...columns.values()];
}

export function cellOf(row: Group, name: string) {
  return readLiteral(row.properties.find((field) => field.name === name)?.value ?? "")?.text ?? "";
}

/** A row with one cell changed. A card lacks the property of a blank cell. */
export function withCell(row: Group, column: Column, text: string): Group {
  const at = row.properties.findIndex(({ name }) => name === column.name);
  const fields = text ? [{ name: column.name, value: writeLiteral(text, column) }] : [];
  return { ...row, properties: row.properties.toSpliced(at < 0 ? row.properties.length : at, 1, ...fields) };
}

export type Run = { card: Wire["DeclaredCard"]; first: number; copies: number };

/** The cards that start in a zone, with those alike in a row counted as one. */
export function runsOf(check: Check | undefined, zone: string) {
  const runs: Run[] = [];
  const look = ({ labels, properties, group }: Run["card"]) => JSON.stringify([labels, properties, group]);
  for (const [first, card] of (check?.cards ?? []).entries()) {
    if (card.zone !== zone) continue;
    const last = runs.at(-1);
    if (last && look(last.card) === look(card)) last.copies++;
    else runs.push({ card, first, copies: 1 });
  }
  return runs;
}

/** A zone's cards as a table to export. */
export function toTable(check: Check | undefined, zone: Wire["DesignZone"]): Wire["Deck"] {
  const names = new Set(zone.cards?.flatMap(({ properties }) => properties.flatMap(({ name }) => name ?? [])));
  const properties = [...names].map((name) => {
    const kind = typeOfProperty(check, name)?.kind;
    return { name, kind: kind === "number" || kind === "truth" ? kind : ("text" as const) };
  });
  const cards = runsOf(check, zone.name).map(({ card, copies }) => ({
    copies,
    values: properties.map(({ name, kind }) => {
      if (!Object.hasOwn(card.labels, name)) return "";
      if (kind === "truth") return card.properties[name] ? "True" : "False";
      return String(kind === "number" ? card.properties[name] : card.labels[name]);
    }),
  }));
  return { properties, cards };
}

/**
 * An imported table as groups of cards. A column keeps the name and the enum of the property that the design has for
 * it, where its values allow, so that rules which name those go on working.
 */
export function fromTable(table: Wire["Deck"], design: Design, check: Check | undefined): Group[] {
  const members = check?.types.card?.members?.map(({ name }) => name) ?? [];
  const columns = table.properties.map(({ name: heading, kind }, i): Column => {
    const isFree = (name: string) => table.properties.every((other) => other.name !== name);
    const name = members.find((known) => known.toLowerCase() === heading && isFree(known)) ?? heading;
    const known = design.enums?.find((one) => one.name === typeOfProperty(check, name)?.name);
    const fits = table.cards.every(({ values }) => !values[i] || known?.values.includes(values[i]));
    return known && fits ? { name, kind: "text", enum: known.name } : { name, kind };
  });
  return table.cards.map(({ copies, values }) =>
    columns.reduce((row: Group, column, i) => withCell(row, column, values[i] ?? ""), {
      properties: [],
      copies: copies === 1 ? undefined : String(copies),
    }),
  );
}
