import i18next from "i18next";
import { initReactI18next } from "react-i18next";
import type { areas as accountAreas } from "../account/words";
import type { areas as motionAreas } from "../motion/words";
import type { areas as printAreas } from "../print/words";
import type { areas as studioAreas } from "../studio/words";
import type { areas as twinAreas } from "../twin/words";
import type { areas as worldAreas } from "../world/words";
import { areas } from "./words";
import { type English, wordsIn } from "./words/words";

declare module "i18next" {
  interface CustomTypeOptions {
    resources: {
      translation: English<
        typeof areas &
          typeof accountAreas &
          typeof motionAreas &
          typeof worldAreas &
          typeof printAreas &
          typeof twinAreas &
          typeof studioAreas
      >;
    };
  }
}

const storageKey = "language";

/** Changes between English and Chinese, for this visit and later ones. */
export function switchLanguage() {
  const language = i18next.language === "zh" ? "en" : "zh";
  i18next.changeLanguage(language);
  localStorage.setItem(storageKey, language);
}

i18next.on("languageChanged", (language) => {
  document.documentElement.lang = language === "zh" ? "zh-Hans" : "en";
});

i18next.use(initReactI18next).init({
  resources: { en: { translation: wordsIn(areas, "en") }, zh: { translation: wordsIn(areas, "zh") } },
  lng: (localStorage.getItem(storageKey) ?? navigator.language).startsWith("zh") ? "zh" : "en",
  interpolation: { escapeValue: false }, // React escapes
});
