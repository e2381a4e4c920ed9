import { words } from "./words";

export const takeBack = words({}, {});
