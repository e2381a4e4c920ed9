import { words } from "./words";

export const chat = words({}, {});
