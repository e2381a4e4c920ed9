import { words } from "./words";

export const admin = words({}, {});
