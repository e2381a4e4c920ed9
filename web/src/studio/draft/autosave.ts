import { Failure, isUncertain } from "../../api/client";
import type { Journal, Unsaved } from "./journal";
import { fingerprint, type Milestone, type Stored, type Work } from "./work";

/** The server, as far as saving goes. */
export type Shelf = {
  /** Gives the revision that holds the work. The name is saved only if it is new. */
  put: (unsaved: Unsaved) => Promise<number>;
  latest: () => Promise<Stored>;
};

export type SaveState =
  | { is: "saved" | "saving" }
  /** The server cannot be reached, and is tried again. */
  | { is: "offline" }
  /** Somebody else has saved, and nothing more is until the author has chosen. */
  | { is: "conflict"; theirs: Stored }
  | { is: "refused"; error: unknown };

const quietMs = 700;
const longestWaitMs = 5000;
const retryMs = 2000;

/** Brings the server up to date with a draft's edits, one request at a time, and never over anyone else's. */
export class Autosave {
  state: SaveState = { is: "saved" };
  /** Whether closing the page would lose edits: the journal had no room for them. */
  atRisk = false;
  private unsaved?: Unsaved;
  private sending?: Promise<void>;
  private timer?: ReturnType<typeof setTimeout>;
  private waitingSince?: number;
  private stopped = false;

  constructor(
    private stored: Stored,
    private readonly shelf: Shelf,
    private readonly journal: Pick<Journal, "write" | "clear">,
    private readonly onState: () => void,
  ) {}

  /** Takes the latest state of the work, and saves it once editing pauses. */
  offer(work: Work, replacing = this.unsaved?.replacing) {
    const { revision: base, work: before, fingerprint } = this.stored;
    this.resume({ base, baseName: before.name, own: [fingerprint], ...this.unsaved, work, replacing });
  }

  /** Goes on with what an earlier editor could not finish. */
  resume(unsaved: Unsaved) {
    this.note(unsaved);
    if (this.state.is === "conflict") return;
    if (this.state.is === "saved") this.enter({ is: "saving" });
    this.waitingSince ??= Date.now();
    this.later(Math.min(quietMs, this.waitingSince + longestWaitMs - Date.now()));
  }

  /** Resolves once the server has all that was offered. */
  flush(): Promise<void> {
    if (this.state.is === "conflict") return Promise.reject(conflict());
    this.sending ??= this.drain().finally(() => {
      this.sending = undefined;
    });
    return this.sending;
  }

  /** Saves this side's work over the other's, which stays among the revisions. */
  overrule({ revision, fingerprint }: Stored) {
    if (this.unsaved) this.note({ ...this.unsaved, base: revision, own: [fingerprint], replacing: "conflict" });
    this.enter({ is: "saving" });
    return this.flush();
  }

  /** Gives what has been saved elsewhere, if there is something and nothing here is waiting. */
  async catchUp() {
    const latest = await this.shelf.latest();
    if (this.unsaved || latest.revision <= this.stored.revision) return undefined;
    this.stored = latest;
    return latest.work;
  }

  /** Says whether to try again after a failure. An editor that has closed leaves that to the next, by the journal. */
  persist(persist: boolean) {
    this.stopped = !persist;
  }

  private async drain() {
    try {
      while (this.unsaved) await this.send(this.unsaved);
      this.enter({ is: "saved" });
    } catch (error) {
      const passing = isUncertain(error) || (error instanceof Failure && (error.status === 429 || error.status >= 500));
      if (this.state.is !== "conflict") this.enter(passing ? { is: "offline" } : { is: "refused", error });
      if (passing && !this.stopped) this.later(retryMs);
      throw error;
    }
  }

  private async send(unsaved: Unsaved) {
    clearTimeout(this.timer);
    this.waitingSince = undefined;
    const { work, replacing } = unsaved;
    const sent = fingerprint(work.source);
    // It may be stored even if no answer comes, and must not then be taken for someone else's.
    const own = [...new Set([...unsaved.own, sent])];
    this.note({ ...unsaved, own });
    try {
      this.settle({ revision: await this.shelf.put(unsaved), work, fingerprint: sent }, replacing);
    } catch (error) {
      if (!(error instanceof Failure && error.reason === "draft_conflict")) throw error;
      const theirs = await this.shelf.latest();
      if (!own.includes(theirs.fingerprint)) {
        this.enter({ is: "conflict", theirs });
        throw error;
      }
      if (this.unsaved) this.note({ ...this.unsaved, base: theirs.revision });
    }
  }

  /** Records that the server has some work, upon which any later edits now build. */
  private settle(stored: Stored, replaced?: Milestone) {
    const later = this.unsaved;
    this.stored = stored;
    this.unsaved = undefined;
    if (later && later.work !== stored.work) {
      const { revision: base, work, fingerprint } = stored;
      const replacing = later.replacing === replaced ? undefined : later.replacing;
      this.note({ work: later.work, base, baseName: work.name, own: [fingerprint], replacing });
    } else {
      this.journal.clear();
      this.atRisk = false;
    }
  }

  private note(unsaved: Unsaved) {
    this.unsaved = unsaved;
    this.atRisk = !this.journal.write(unsaved);
  }

  private later(ms: number) {
    clearTimeout(this.timer);
    // The state tells of a failure.
    this.timer = setTimeout(() => this.flush().catch(() => {}), ms);
  }

  private enter(state: SaveState) {
    this.state = state;
    this.onState();
  }
}

function conflict() {
  return new Failure("The draft has been changed elsewhere.", 409, "draft_conflict");
}
