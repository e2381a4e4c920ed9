// The expressions that a form can show as plain values. Any other is edited as a formula, and never rewritten.
import { parse, quote } from "../fields/syntax";

/** What values are. Texts may be those of an enum, and then are written with its name, as in Rank("2"). */
export type Sort = { kind: "text" | "number" | "truth"; enum?: string };
export type Literal = Sort & { text: string };

const whole = /^-?(0|[1-9]\d*)$/;
const truths = ["True", "False"];

export function readLiteral(code: string): Literal | undefined {
  if (whole.test(code)) return { kind: "number", text: code };
  if (truths.includes(code)) return { kind: "truth", text: code };
  const term = parse(code);
  if (term?.kind === "text") return { kind: "text", text: term.value };
  const [only, more] = term?.kind === "call" && /^\p{Lu}/u.test(term.callee) ? term.args : [];
  if (term?.kind === "call" && only?.value.kind === "text" && !more) {
    return { kind: "text", text: only.value.value, enum: term.callee };
  }
}

export function writeLiteral(text: string, sort: Sort) {
  if (sort.kind !== "text") return text;
  return sort.enum ? `${sort.enum}(${quote(text)})` : quote(text);
}

export type List = Sort & { texts: string[] };

const longestRange = 60;

/** Reads a list of values of one sort, or a short range. */
export function readList(code: string): List | undefined {
  const term = parse(code);
  if (term?.kind === "call" && term.callee === "range" && term.args.length <= 2) {
    const [stop = Number.NaN, start = 0] = term.args.map(({ value }) => Number(value.code)).reverse();
    if (!(stop - start <= longestRange)) return undefined;
    return { kind: "number", texts: Array.from({ length: stop - start }, (_, i) => String(start + i)) };
  }
  if (term?.kind !== "list") return undefined;
  const items = term.items.flatMap((item) => readLiteral(item.code) ?? []);
  const { kind = "number", enum: name } = items[0] ?? {};
  if (items.length < term.items.length || items.some((item) => item.kind !== kind || item.enum !== name)) return;
  return { kind, enum: name, texts: items.map(({ text }) => text) };
}

/** Writes a list in the sort that it had or, if a new value does not fit that, as texts. */
export function writeList(texts: string[], sort: Sort = { kind: "text" }) {
  const fits = sort.kind === "text" || texts.every((text) => readLiteral(text)?.kind === sort.kind);
  return `[${texts.map((text) => writeLiteral(text, fits ? sort : { kind: "text" })).join(", ")}]`;
}

/** The values of an enum but for some, as in Rank - ["joker"]. */
export type Selection = { name: string; without: string[] };

export function readSelection(code: string): Selection | undefined {
  const term = parse(code);
  if (term?.kind === "name") return { name: term.code, without: [] };
  if (term?.kind !== "binary" || term.operator !== "-" || term.left.kind !== "name") return undefined;
  const list = readList(term.right.code);
  return list?.kind === "text" ? { name: term.left.code, without: list.texts } : undefined;
}

export function writeSelection({ name, without }: Selection) {
  return without.length > 0 ? `${name} - ${writeList(without)}` : name;
}

/** Reads a count such as 2, or a span of them such as (3, 5). */
export function readSpan(code: string): [number, number] | undefined {
  const [, exact, least = exact, most = exact] = /^(?:(\d+)|\((\d+),\s*(\d+)\))$/.exec(code) ?? [];
  return least === undefined ? undefined : [Number(least), Number(most)];
}

export function writeSpan(least: number, most: number) {
  return least === most ? String(least) : `(${least}, ${most})`;
}
