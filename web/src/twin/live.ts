import { Connection } from "../../client/src/connection.ts";
import type { Client, Wire } from "../api/client";
import { outboxOf, settle } from "./outbox";
import { inBoth, type Words } from "./wording";

type Message = Wire["TwinSync"] | Wire["TwinReply"] | { type: "error"; data: { code: number } };

export type LiveState = {
  /** Every event so far, so their number is the version. There is no list until the server has first been heard. */
  events?: Wire["TwinEvent"][];
  link: "connecting" | "online" | "offline";
  /** Why the twin cannot go on, if it cannot. */
  fatal?: Words;
};

const worthResending = ["TOO_MANY_PENDING", "RATE_LIMITED", "RESEND"];
const fatalCodes = ["UNKNOWN_SESSION", "INCOMPATIBLE_RULES", "CORRUPT_LOG"];
const resendAfter = 1_000;
const answerWithin = 8_000;

/**
 * Follows a twin's events and, if its client has a token, delivers its outbox. Commands go one at a time, as each
 * depends on the one before it being accepted.
 */
export class LiveTwin {
  #state: LiveState = { link: "connecting" };
  readonly #connection: Connection<Message>;
  readonly #query: Record<string, string>;
  /** The command that this socket has been given, and has not answered for good. */
  #sent?: string;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly client: Client,
    private readonly id: string,
    private readonly onChange: (state: LiveState) => void,
  ) {
    this.#query = { sessionId: id, since: "0" };
    this.#connection = new Connection<Message>(client, this.#query, "SYNC", {
      onEvent: (message) => this.#receive(message),
      onDrop: () => this.#change({ link: "offline" }),
    });
  }

  /** Connects, or checks the connection. */
  wake() {
    if (!this.#state.fatal) this.#connection.wake();
  }

  close() {
    clearTimeout(this.#timer);
    this.#connection.hangUp();
  }

  /** Sends the first waiting command, unless it is on its way. */
  deliver() {
    const message = this.client.token ? outboxOf(this.id).waiting[0]?.message : undefined;
    if (this.#state.link !== "online" || message?.commandId === this.#sent) return;
    clearTimeout(this.#timer);
    this.#sent = message?.commandId;
    if (!message || !this.#connection.send(message)) return;
    this.#timer = setTimeout(() => {
      this.#change({ link: "offline" });
      this.#reconnect();
    }, answerWithin);
  }

  #receive(message: Message) {
    if (message.type === "SYNC") this.#sync(message);
    else if (message.type === "REJECTED") this.#refused(message);
    else if (message.type === "error") {
      if (message.data.code === 404) this.#fail(inBoth((t) => t("twin.unknown")));
    } else {
      const { events = [] } = this.#state;
      // The acknowledgement of a command that was sent again may be of an event that is known already.
      if (message.event?.number === events.length + 1) this.#change({ events: [...events, message.event] });
      else if (message.version > events.length) this.#reconnect();
      if (message.type === "ACK") settle(this.id, message.commandId);
    }
  }

  #sync({ version, events: missed }: Wire["TwinSync"]) {
    const known = this.#state.events ?? [];
    // A server that was restored from a backup may know less than this page does.
    const events = version < known.length ? [] : [...known, ...missed];
    const whole = events.length === version;
    this.#change({ events, link: whole ? "online" : "connecting" });
    if (!whole) return this.#reconnect(); // for the next page of events
    this.#sent = undefined;
    this.deliver();
  }

  #refused({ commandId, code = "", words = { en: code, zh: code } }: Wire["TwinReply"]) {
    if (fatalCodes.includes(code)) return this.#fail(words);
    // A message that is too large is refused unread, and so without its id.
    if (!worthResending.includes(code)) return settle(this.id, commandId || (this.#sent ?? ""), words);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#sent = undefined;
      this.deliver();
    }, resendAfter);
  }

  #reconnect() {
    this.close();
    this.wake();
  }

  #fail(fatal: Words) {
    this.close();
    this.#change({ fatal, link: "offline" });
  }

  #change(change: Partial<LiveState>) {
    this.#state = { ...this.#state, ...change };
    this.#query.since = String(this.#state.events?.length ?? 0);
    this.onChange(this.#state);
  }
}
