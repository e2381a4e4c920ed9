import { addWords } from "../../i18n/words/words";
import { print } from "./print";

export const areas = addWords({ print });
