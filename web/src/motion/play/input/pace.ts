/** More late poses than this, with no calm between them, are no accident. */
const strikesAllowed = 5;

/** This is longer than the longest hold of an exercise, which a device must be able to watch unbroken. */
const calmMs = 2500;

/** More stalls than this in a minute, each long enough to need a message, would be a game of stopping and starting. */
const stallsAllowed = 2;

/** Tells a device that stumbles now and then from one that cannot keep up. */
export class Pace {
  #strikes = 0;
  #calmSinceMs = 0;
  #stallsAtMs: number[] = [];

  notePose(late: boolean, nowMs: number) {
    if (late) {
      this.#strikes++;
      this.#calmSinceMs = nowMs;
    } else if (nowMs - this.#calmSinceMs >= calmMs) {
      this.#strikes = 0;
    }
  }

  noteStall(nowMs: number) {
    this.#stallsAtMs = [...this.#stallsAtMs.filter((atMs) => nowMs - atMs < 60_000), nowMs];
  }

  get tooSlow() {
    return this.#strikes > strikesAllowed || this.#stallsAtMs.length > stallsAllowed;
  }
}
