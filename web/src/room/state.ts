export type { Match } from "../api/client";
