import type { Client } from "./client.ts";
import { Connection } from "./connection.ts";
import { type Change, type RoomState, reduce, unknown } from "./state.ts";
import type { LiveEvent, Wire } from "./wire.ts";

export type RoomListener = {
  onChange?: (state: RoomState) => void;
  /** Gets each event as the server sent it, after the state has taken it in. */
  onEvent?: (event: LiveEvent) => void;
};

/** A room, its latest match and its chat, kept up to date through lost connections and restarts of the server. */
export class LiveRoom {
  readonly #connection: Connection<LiveEvent>;
  readonly #waiting: (() => void)[] = [];
  #state = unknown;
  #closed = false;

  constructor(
    private readonly client: Client,
    readonly code: string,
    private readonly listener: RoomListener,
  ) {
    // Each socket begins with a snapshot, so nothing that was missed in between matters.
    this.#connection = new Connection<LiveEvent>(client, { updates: "changes", roomCode: code }, "room.snapshot", {
      onEvent: (event) => this.#receive(event),
      onDrop: () => this.#apply({ type: "link.dropped" }),
    });
    this.#connection.wake();
  }

  /** It is replaced, and never altered, when something changes. */
  get state() {
    return this.#state;
  }

  /** Does `Client.move`, and has the state show the move by the time that it returns. */
  async move(sessionId: string, actionId: string, move: Wire["Move"]) {
    this.accept(await this.client.move(sessionId, actionId, move));
  }

  /** Does `Client.say`, and has the state show the line by the time that it returns. */
  async say(text: string) {
    this.acceptLine(await this.client.say(this.code, text));
  }

  /** Takes in a snapshot that came as a reply, unless a later one is known. */
  accept(snapshot: Wire["Snapshot"]) {
    this.#apply({ type: "move.accepted", data: snapshot, receivedAt: Date.now() });
  }

  /** Takes in a line that came as a reply. */
  acceptLine(line: Wire["ChatLine"]) {
    this.#apply({ type: "chat.sent", line });
  }

  /** Checks the connection at once, or tries again after a refusal. Call it when a page is shown or comes online. */
  wake() {
    if (!this.#closed) this.#connection.wake();
  }

  /** Stops following the room. The user keeps their seat. */
  close() {
    this.#closed = true;
    this.#connection.hangUp();
    this.#release();
  }

  /**
   * Gives the state, and then the latest one whenever it has changed: a slow loop skips those in between. It throws the
   * state's refusal. Leaving the loop closes the room.
   */
  async *[Symbol.asyncIterator](): AsyncGenerator<RoomState, void> {
    try {
      for (let shown: RoomState | undefined; !this.#closed;) {
        if (this.#state.refusal) throw this.#state.refusal;
        if (shown === this.#state) {
          await new Promise<void>((resolve) => this.#waiting.push(resolve));
        } else {
          shown = this.#state;
          yield shown;
        }
      }
    } finally {
      this.close();
    }
  }

  #receive(event: LiveEvent) {
    const seated = event.type === "room.dismissed" && event.data.reason === "seated";
    if (seated || this.#skips(event)) {
      this.#connection.hangUp();
      this.#connection.wake();
    }
    this.#apply({ ...event, receivedAt: Date.now() });
    this.listener.onEvent?.(event);
  }

  // Only a server that could not store a move, nor then load its match, leaves one out.
  #skips(event: LiveEvent) {
    const { match, link } = this.#state;
    if (event.type !== "game.changed" || link !== "live") return false;
    return event.data.sessionId === match?.sessionId && event.data.version > match.version + 1;
  }

  #apply(change: Change) {
    const before = this.#state;
    if (!this.#closed) this.#state = reduce(before, change);
    if (this.#state === before) return;
    if (this.#state.refusal !== before.refusal && this.#state.refusal) this.#connection.hangUp();
    this.#release();
    this.listener.onChange?.(this.#state);
  }

  #release() {
    for (const resolve of this.#waiting.splice(0)) resolve();
  }
}
