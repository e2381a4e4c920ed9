import i18next from "i18next";
import type { Wire } from "../api/client";

export const figure = (value: number) => value.toLocaleString(i18next.language, { maximumFractionDigits: 0 });

export const signed = (value: number) =>
  value.toLocaleString(i18next.language, { signDisplay: "exceptZero", maximumFractionDigits: 0 });

export const percent = (share: number) => share.toLocaleString(i18next.language, { style: "percent" });

export const moment = (time: number) =>
  new Date(time).toLocaleString(i18next.language, { dateStyle: "medium", timeStyle: "short" });

/** Joins whichever of some short phrases there are. */
export const dotted = (...phrases: (string | false | 0 | undefined)[]) => phrases.filter(Boolean).join(" · ");

/** One of the content's texts, in the reader's language. */
export const local = (text?: Wire["WorldText"]) => (i18next.language === "zh" && text?.zh) || text?.en || "";

/** The name of one of the content's entries. A key that the content no longer has stands for itself. */
export function nameIn(entries: { key: string; name: Wire["WorldText"] }[], key: string) {
  return local(entries.find((entry) => entry.key === key)?.name) || key;
}
