import { createContext, use } from "react";
import type { Wire } from "../api/client";

type Design = Wire["Design"];
type Place = Wire["Place"];

/** The open draft, as every pane of the editor sees it. */
export type Studio = {
  draftId: string;
  /** The rules as they are now, saved or not: what the routes under /api/studio take. */
  source: Design | string;
  /** The graph. That of a text draft follows its text, and is the last that could be read. */
  design: Design;
  /** The rule text. That of a graph draft is only to be read, and follows the graph while it is shown. */
  text: string;
  /** Whether the graph is only to be read, as in a text draft. The text can be edited exactly when this is true. */
  readOnly: boolean;
  /** Edits the graph, without changing the one that it is given. Edits in quick succession with one key undo as one. */
  change: (update: (design: Design) => Design, coalesceKey?: string) => void;
  setText: (text: string) => void;
  /** The checker's latest answer, which may be an edit behind. */
  check: Wire["Check"] | undefined;
  problems: Wire["Problem"][];
  /** Resolves once the server has every edit, and rejects if it cannot be given them now. */
  saved: () => Promise<void>;
  /** It is a new object at each select, so that an effect can bring the same place into view again. */
  selected: Place | undefined;
  /** Selects a node, a declaration or a line, and opens the tab that has it. */
  select: (place: Place | undefined) => void;
  /** Opens the test table beside the editor or, on a phone, over it. */
  showTable: () => void;
  /** Where the test table's match is waiting. */
  running: Place | undefined;
  setRunning: (place: Place | undefined) => void;
  /** What the last playtest never ran. */
  unreached: Place[];
  setUnreached: (places: Place[]) => void;
};

export const StudioContext = createContext<Studio | null>(null);

/** The open draft. Its functions stay the same from one render to the next. */
export function useStudio() {
  const studio = use(StudioContext);
  if (!studio) throw new Error("No draft is open.");
  return studio;
}
