import { t } from "i18next";
import { download } from "../../ui/download";

const maxBytes = 2 << 20;

/** The text of a rule file as an editor saved it: in UTF-8 or UTF-16, less any byte-order mark. */
export async function readRuleFile(file: File) {
  // UTF-16 takes twice the room.
  if (file.size > 2 * maxBytes) throw new Error(t("studio.fileTooLarge"));
  const text = decode(new Uint8Array(await file.arrayBuffer()));
  if (text === undefined || text.includes("\0") || text.startsWith("{\\rtf")) throw new Error(t("studio.unreadable"));
  if (!text.trim()) throw new Error(t("studio.fileEmpty"));
  if (new Blob([text]).size > maxBytes) throw new Error(t("studio.fileTooLarge"));
  return text;
}

/** Bytes that are not text must not quietly become other names. */
function decode(bytes: Uint8Array) {
  const encoding = { 255: "utf-16le", 254: "utf-16be" }[bytes[0] ?? 0] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** Broken JSON counts as text, so that it is the server that says where it is broken. */
export function parseObject(text: string): object | undefined {
  try {
    return /^\s*\{/.test(text) ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

/** A name that any system takes for a file, without its extension. */
export function fileTitle(name: string) {
  return name.replace(/[\\/:*?"<>|]/g, "-");
}

export function fileName(name: string, source: object | string) {
  return `${fileTitle(name)}.${typeof source === "string" && !parseObject(source) ? "star" : "json"}`;
}

export function downloadRules(name: string, source: object | string) {
  download(fileName(name, source), typeof source === "string" ? source : `${JSON.stringify(source, null, 2)}\n`);
}

/** Quotes a word of a command if a shell would split it. */
export function argument(word: string) {
  return /[\s'&();]/.test(word) ? `"${word}"` : word;
}
