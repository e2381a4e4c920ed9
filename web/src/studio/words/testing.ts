import { words } from "../../i18n/words/words";

export const testing = words({}, {});
