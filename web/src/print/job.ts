import type { ReactNode } from "react";
import type { Wire } from "../api/client";
import type { Scene } from "../table/scene";
import type { Paper } from "./paper";

/** What is being printed, and on what. The scene is the table at the start of any match. */
export type Job = { gameId: string; name: string; kit: Wire["Kit"]; scene: Scene; paper: Paper };

/** What goes on one sheet of paper. */
export type Leaf = { part: "board" | "cards" | "pieces" | "rules"; front: ReactNode; back?: ReactNode };

export function sceneOf({ players, zones, boards, variables }: Wire["Kit"]): Scene {
  return { players, zones, boards, variables, viewerId: "", recent: [], prompts: [] };
}
