import i18next from "i18next";

/** Pairs the English of one area of the app with its Chinese, which must say all of it but has no singular forms. */
export function words<English extends Record<string, string>>(
  en: English,
  zh: Record<Exclude<keyof NoInfer<English>, `${string}_one`>, string>,
) {
  return { en, zh };
}

type Areas = Record<string, { en: object; zh: object }>;

export type English<Of extends Areas> = { [Area in keyof Of]: Of[Area]["en"] };

/** All that some areas say in one language. */
export function wordsIn(areas: Areas, language: "en" | "zh") {
  return Object.fromEntries(Object.entries(areas).map(([name, area]) => [name, area[language]]));
}

/** Adds words that load with their own pages, rather than with the first table. */
export function addWords<Added extends Areas>(areas: Added) {
  for (const language of ["en", "zh"] as const) {
    i18next.addResourceBundle(language, "translation", wordsIn(areas, language), true);
  }
  return areas;
}
