import type { Wire } from "../../api/client";
import { type Design, stamp } from "../design";
import { Autosave, type SaveState } from "./autosave";
import { begin, type History, record, redo, undo } from "./history";
import { Journal, type Unsaved } from "./journal";
import { fetchDraft, fetchFile, shelfOf } from "./server";
import { clip, fingerprint, type Milestone, named, ownName, type Stored, type Work } from "./work";

export type Snapshot = {
  history: History<Work>;
  /** Its words and pictures are as they have been edited here. They are no part of what can be undone. */
  draft: Wire["Draft"];
  save: SaveState;
  atRisk: boolean;
};

/** One draft while it is open: its work, the steps that can be undone, and their saving. React reads it as a store. */
export class Session {
  readonly id: string;
  private snapshot: Snapshot;
  private readonly listeners = new Set<() => void>();
  private readonly autosave: Autosave;
  private upload?: Promise<unknown>;

  private constructor(draft: Wire["Draft"], stored: Stored, journal: Journal) {
    this.id = draft.id;
    this.snapshot = { history: begin(stored.work), draft, save: { is: "saved" }, atRisk: false };
    this.autosave = new Autosave(stored, shelfOf(draft.id), journal, () => this.tell());
  }

  /** Opens a draft as it was last seen in this browser, even if the server never got that. */
  static async open(id: string, signal: AbortSignal) {
    const { draft, stored } = await fetchDraft(id);
    signal.throwIfAborted();
    const journal = new Journal(id);
    const session = new Session(draft, stored, journal);
    const unsaved = journal.adopt();
    if (!unsaved) return session;
    if (await arrived(id, unsaved, stored)) journal.clear();
    else {
      session.tell({
        history: record(session.snapshot.history, unsaved.work),
        draft: { ...draft, ...unsaved.details },
      });
      session.autosave.resume(unsaved);
    }
    return session;
  }

  subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  read = () => this.snapshot;

  change = (update: (design: Design) => Design, key?: string) => {
    const { source } = this.work;
    if (typeof source === "string") return;
    const design = stamp(update(source));
    if (design !== source) this.edit({ name: design.name, source: design }, key);
  };

  setText = (text: string) => {
    const { name, source } = this.work;
    if (typeof source !== "string" || text === source) return;
    // A draft that goes by the name in its text keeps doing so.
    this.edit({ name: (name === ownName(source) && ownName(text)) || name, source: text }, "text");
  };

  rename = (name: string) => this.edit(named(this.work, name), "name");

  undo = () => this.go(undo(this.snapshot.history));

  redo = () => this.go(redo(this.snapshot.history));

  describe(details: Wire["DraftDetails"]) {
    this.autosave.offer(this.work, { details });
    this.tell({ draft: { ...this.snapshot.draft, ...details } });
  }

  publishedAs(publishedRuleId: string) {
    this.tell({ draft: { ...this.snapshot.draft, publishedRuleId } });
  }

  /** Has saved wait for an upload that ends in an edit. */
  awaiting(upload: Promise<unknown>) {
    this.upload = Promise.allSettled([this.upload, upload]);
    return upload;
  }

  saved = async () => {
    await this.upload;
    await this.autosave.flush();
  };

  /** Saves without waiting for a pause. The save state tells of a failure. */
  hurry = () => void this.autosave.flush().catch(() => {});

  /** Puts other rules in place of the draft's, which are saved first so as to stay among its revisions. */
  async replace(source: Work["source"], why: Milestone) {
    await this.saved();
    this.go(record(this.snapshot.history, named({ source }, this.work.name)), why);
    await this.saved();
  }

  /** Ends a conflict. Both sides' work is among the revisions afterwards. */
  resolve(theirs: Stored, keep: "mine" | "theirs") {
    this.autosave.resolve(theirs, keep);
    if (keep === "theirs") this.edit(theirs.work);
  }

  /** Takes in what has been saved elsewhere, unless something is being edited here. */
  async catchUp() {
    const before = this.snapshot;
    const latest = await fetchDraft(this.id).catch(() => undefined); // the next save finds out anyway
    if (!latest || this.snapshot !== before || before.save.is !== "saved") return;
    const { draft, stored } = latest;
    this.tell({ draft, history: this.autosave.follow(stored) ? record(before.history, stored.work) : before.history });
  }

  /** Saves when the page may be about to go, and catches up when it is back. Returns how to stop. */
  watch() {
    const stop = new AbortController();
    const { signal } = stop;
    const { hurry } = this;
    document.addEventListener("visibilitychange", () => (document.hidden ? hurry() : this.catchUp()), { signal });
    addEventListener("pagehide", hurry, { signal });
    addEventListener("online", hurry, { signal });
    addEventListener("beforeunload", (event) => this.autosave.atRisk && event.preventDefault(), { signal });
    this.autosave.persist(true);
    return () => {
      stop.abort();
      this.autosave.persist(false);
      hurry();
    };
  }

  private get work() {
    return this.snapshot.history.present;
  }

  private edit(work: Work, key?: string) {
    this.go(record(this.snapshot.history, work, key));
  }

  private go(history: History<Work>, replacing?: Milestone) {
    if (history === this.snapshot.history) return;
    const { name } = history.present;
    const details = name === this.work.name ? undefined : { name: clip(name) };
    this.autosave.offer(history.present, { details, replacing });
    this.tell({ history });
  }

  private tell(changed?: Partial<Snapshot>) {
    this.snapshot = { ...this.snapshot, ...changed, save: this.autosave.state, atRisk: this.autosave.atRisk };
    for (const listener of this.listeners) listener();
  }
}

/** Whether work was saved after all, as its tab closed, and has been built upon since. */
async function arrived(id: string, { work, base }: Unsaved, latest: Stored) {
  if (latest.revision <= base + 1) return false;
  const next = await fetchFile(id, base + 1).catch(() => undefined); // it may have been thinned out
  return next !== undefined && fingerprint(next) === fingerprint(work.source);
}
