import { createContext, use } from "react";
import { useTranslation } from "react-i18next";
import type { Wire } from "../api/client";
import { shownName } from "./names";
import * as zh from "./zh-glossary";

// The WildCard builder gives every table a variable with this name.
const english = { terms: new Map([["本轮应出牌者", "To play"]]), refusals: new Map<string, string>() };

/** The texts of the game that is on the page, in the reader's language, by their originals. */
export const GameTexts = createContext<Record<string, string>>({});

/**
 * Puts words that come from the server, or from a game's rules, in the reader's language: by the game's own
 * translation, or else where they are common enough for us to know them. They never pass through i18next as keys or
 * templates, since authors choose them. Outside a match, give it the game, room or record that carries the translations.
 */
export function useGlossary(about?: Pick<Wire["Rule"], "translations">) {
  const { t, i18n } = useTranslation();
  const { terms, refusals } = i18n.language === "zh" ? zh : english;
  const texts = about?.translations[i18n.language] ?? use(GameTexts);
  const own = (words: string) => (Object.hasOwn(texts, words) ? texts[words] : undefined);
  const known = (words: string) => own(words) ?? terms.get(words);
  const text = (words: string) => known(words) ?? words;
  const truth = (holds: boolean) => t(holds ? "table.yes" : "table.no");
  return {
    text,
    /** For the name of a zone, variable, action or parameter: `round_wins` reads "Round wins". */
    name: (name: string) => known(name) ?? name.replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase()),
    /** For a zone's name within a sentence. */
    place: (name: string) => known(name) ?? name.replaceAll("_", " "),
    team: (number: number) => own(`Team ${number}`) ?? t("table.team", { number }),
    /** For the value of a game's option. */
    setting: (value: string) =>
      own(value) ?? (["True", "False"].includes(value) ? truth(value === "True") : text(value)),
    value({ type, value, label }: Pick<Wire["Value"], "type" | "value" | "label">) {
      if (type === "truth") return truth(value !== 0);
      if (type === "player") return shownName(label) || "–";
      const [, number] = /^Team (\d+)$/.exec(label) ?? [];
      return known(label) ?? (number ? t("table.team", { number }) : label || "–");
    },
    refusal: (reason: string | undefined, message: string) => own(message) ?? refusals.get(reason ?? "") ?? message,
  };
}
