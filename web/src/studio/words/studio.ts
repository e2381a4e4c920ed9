import { words } from "../../i18n/words/words";

export const studio = words({}, {});
