import { Failure, isUncertain } from "../../api/client";
import type { Journal, Unsaved } from "./journal";
import { fingerprint, type Stored, type Work } from "./work";

/** The server, as far as saving goes. */
export type Shelf = {
  /** Gives the revision that holds the work. */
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
  offer(work: Work, { details, replacing }: Pick<Unsaved, "details" | "replacing"> = {}) {
    const before = this.unsaved ?? { base: this.stored.revision, own: [this.stored.fingerprint], work };
    this.resume({
      ...before,
      work,
      details: details ? { ...before.details, ...details } : before.details,
      replacing: replacing ?? before.replacing,
    });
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

  /** Ends a conflict: this side's work is saved over theirs, and then, if it is to be kept, theirs over that. */
  resolve({ revision, fingerprint, work }: Stored, keep: "mine" | "theirs") {
    if (!this.unsaved) return;
    const mine: Unsaved = { ...this.unsaved, base: revision, own: [fingerprint], replacing: "conflict" };
    this.note(keep === "mine" ? mine : { ...mine, work, setAside: mine.work });
    this.enter({ is: "saving" });
    this.later(0);
  }

  /** Builds from now on upon what has been saved elsewhere, if that is newer and nothing here is waiting. */
  follow(latest: Stored) {
    const follows = !this.unsaved && latest.revision > this.stored.revision;
    if (follows) this.stored = latest;
    return follows;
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
    const work = unsaved.setAside ?? unsaved.work;
    const sent = fingerprint(work.source);
    // It may be stored even if no answer comes, and must not then be taken for someone else's.
    const own = [...new Set([...unsaved.own, sent])];
    this.note({ ...unsaved, own });
    try {
      this.settle({ revision: await this.shelf.put({ ...unsaved, work }), work, fingerprint: sent }, unsaved);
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
  private settle(stored: Stored, sent: Unsaved) {
    const { work, details, replacing } = this.unsaved ?? sent;
    this.stored = stored;
    if (work === stored.work && details === sent.details) {
      this.unsaved = undefined;
      this.atRisk = false;
      this.journal.clear();
      return;
    }
    this.note({
      work,
      base: stored.revision,
      own: [stored.fingerprint],
      details: details === sent.details ? undefined : details,
      replacing: replacing === sent.replacing && !sent.setAside ? undefined : replacing,
    });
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
