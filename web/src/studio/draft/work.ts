import { type Design, isDesign, stamp, toGraph } from "../design";
import { parseObject } from "./ruleFile";

/** What the editor edits. A source that is not a graph is the text of its file, even if that is JSON. */
export type Work = { name: string; source: Design | string };

/** Work as the server has it. */
export type Stored = { revision: number; work: Work; fingerprint: number };

/** Why a source is replaced wholesale, which keeps the one before it among the revisions. */
export type Milestone = "import" | "restore" | "conflict";

export type Form = "graph" | "text" | "wildcard";

export const maxNameLength = 100;

export function formOf(source: Work["source"]): Form {
  if (typeof source !== "string") return "graph";
  const object = parseObject(source);
  return object && !isDesign(object) ? "wildcard" : "text";
}

/** A graph carries its name itself, so that its file does too. */
export function named({ source }: Pick<Work, "source">, name: string): Work {
  if (typeof source === "string" || source.name === name) return { name, source };
  return { name, source: { ...withoutTranslatedName(source), name } };
}

/** A translation of a name that is gone would be warned of. It stays if the rules say the same words elsewhere. */
function withoutTranslatedName(design: Design): Design {
  const { name, translations, ...rest } = design;
  const isTranslated = translations?.some(({ texts }) => Object.hasOwn(texts ?? {}, name));
  if (!isTranslated || JSON.stringify(rest).replaceAll("\\", "").includes(`"${name}"`)) return design;
  return {
    ...design,
    translations: translations?.map(({ texts: { [name]: _, ...texts }, ...language }) => ({ ...language, texts })),
  };
}

/** The name that rules give themselves, if they do. */
export function ownName(source: Work["source"]) {
  return typeof source === "string" ? /^game\(\s*(["'])([^\\\n]+?)\1/m.exec(source)?.[2] : source.name;
}

/** A name as far as the server takes it. */
export function clip(name: string) {
  return [...name.replace(/[\p{Cc}\u2028\u2029]+/gu, " ").trim()].slice(0, maxNameLength).join("");
}

export function emptyDesign(name: string): Design {
  return stamp({ language: 1, name, players: { min: 2, max: 2 }, functions: [{ name: "main", body: [] }] });
}

/** Makes a graph of a design's file. Any other file stays text, as does a design that cannot be read, to be mended. */
export async function sourceOf(text: string): Promise<Work["source"]> {
  const object = parseObject(text);
  if (!isDesign(object)) return text;
  if (isStamped(object)) return object;
  const { design } = await toGraph(text);
  return design ? stamp(design) : text;
}

/** Whether a design is as the studio saves them. One from elsewhere may have any shape. */
function isStamped(design: Design) {
  try {
    return stamp(design) === design;
  } catch {
    return false;
  }
}

/**
 * A source as the JSON value that a draft holds. A file of JSON goes as it is: encoding it anew would reorder numeric
 * keys, round long numbers and hide repeated names, all of which matter to the rules.
 */
export function encode(source: Work["source"]) {
  return typeof source === "string" && parseObject(source) ? source.trim() : JSON.stringify(source);
}

/** A number that tells sources apart: FNV-1a of their encoding. */
export function fingerprint(source: Work["source"]) {
  const text = encode(source);
  let sum = 2166136261;
  for (let i = 0; i < text.length; i++) sum = Math.imul(sum ^ text.charCodeAt(i), 16777619);
  return (text.length % 2 ** 20) * 2 ** 32 + (sum >>> 0);
}
