import { addWords } from "../../i18n/words/words";
import { simulator } from "./simulator";

export const areas = addWords({ simulator });
