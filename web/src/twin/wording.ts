import i18next, { type TFunction } from "i18next";
import { useTranslation } from "react-i18next";
import type { Wire } from "../api/client";
import { useGlossary } from "../i18n/glossary";
import { isolated } from "../i18n/names";

/** A text in both languages, so that what is stored or sent follows the reader's choice later. */
export type Words = Wire["TwinWords"];

export function inBoth(write: (t: TFunction, language: keyof Words) => string): Words {
  return { en: write(i18next.getFixedT("en"), "en"), zh: write(i18next.getFixedT("zh"), "zh") };
}

/** Gives a function that picks the reader's language. */
export function useSay() {
  const { language } = useTranslation().i18n;
  return (words: Words) => (language === "zh" ? words.zh : words.en);
}

/** For words that stand alone, as on a button. They may begin with the marks that isolate a name. */
export function capitalised(text: string) {
  return text.replace(/^\p{Cf}*./u, (start) => start.toUpperCase());
}

/** A player's name, for use within a sentence. */
export function nameIn({ players }: Wire["TwinState"], playerId: unknown) {
  return isolated(players.find(({ id }) => id === playerId)?.name ?? "");
}

/** Typed or pasted text as a command takes it: trimmed, and with no control characters. */
export function oneLine(text: string) {
  return text.replace(/\p{Cc}+/gu, " ").trim();
}

/** Gives a function that names a position on a board, as in "Garden (3)". */
export function useStation(boards: Wire["Board"][]) {
  const { t } = useTranslation();
  const glossary = useGlossary();
  return (board: string, position: number) => {
    const label = boards.find(({ name }) => name === board)?.cells[position - 1]?.label;
    if (label === undefined) return t("twin.offBoard");
    if (label === String(position)) return t("twin.cell", { position });
    return t("twin.station", { name: isolated(glossary.text(label)), position });
  };
}
