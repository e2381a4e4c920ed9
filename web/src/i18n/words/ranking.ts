import { words } from "./words";

export const ranking = words({}, {});
