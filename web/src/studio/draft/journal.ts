import type { Wire } from "../../api/client";
import type { Milestone, Work } from "./work";

/** Work that the server may not have yet, with all that it takes to go on saving it. */
export type Unsaved = {
  work: Work;
  /** The revision that the work began from. */
  base: number;
  /** The fingerprints of that revision, and of what has been sent since without an answer. */
  own: number[];
  /** Only those that have changed, so that the rest stay as anyone else has left them. */
  details?: Wire["DraftDetails"];
  replacing?: Milestone;
  /** Work that was given up in a conflict, to be stored before this so that it is among the revisions. */
  setAside?: Work;
};

/**
 * One editor's unsaved work on a draft, in the browser's own storage. Writing there is done before the edit is even
 * drawn, so it outlives a closed tab or a crash. Each editor has a key of its own, lest two overwrite each other.
 */
export class Journal {
  private readonly key: string;

  constructor(private readonly draftId: string) {
    this.key = `${prefix(draftId)}${Date.now()} ${Math.random()}`;
  }

  /** Reports whether there was room. */
  write(unsaved: Unsaved) {
    try {
      localStorage.setItem(this.key, JSON.stringify(unsaved));
      return true;
    } catch {
      return false;
    }
  }

  clear() {
    localStorage.removeItem(this.key);
  }

  /** Takes over what the latest of the earlier editors left. That of any other waits for the next opening. */
  adopt(): Unsaved | undefined {
    const key = keys(this.draftId).sort().at(-1);
    if (!key) return undefined;
    const text = localStorage.getItem(key) ?? "";
    localStorage.removeItem(key);
    localStorage.setItem(this.key, text);
    return JSON.parse(text);
  }
}

/** Drops whatever was unsaved of a draft that has been deleted. */
export function forget(draftId: string) {
  for (const key of keys(draftId)) localStorage.removeItem(key);
}

function prefix(draftId: string) {
  return `unsaved ${draftId} `;
}

function keys(draftId: string) {
  return Object.keys(localStorage).filter((key) => key.startsWith(prefix(draftId)));
}
