import i18next from "i18next";
import { wordsIn } from "../../i18n/words/words";
import { fields } from "./fields";
import { flow } from "./flow";
import { parts } from "./parts";
import { studio } from "./studio";
import { testing } from "./testing";

/** The studio's words, which load with it rather than with the first table. */
export const areas = { fields, flow, parts, studio, testing };

for (const language of ["en", "zh"] as const) {
  i18next.addResourceBundle(language, "translation", wordsIn(areas, language));
}
