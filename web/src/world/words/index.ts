import { addWords } from "../../i18n/words/words";

export const areas = addWords({});
