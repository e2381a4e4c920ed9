import type { Client } from "./client.ts";
import { Connection } from "./connection.ts";
import { Failure, unreachable } from "./request.ts";
import type { RoomState } from "./state.ts";
import type { Status, WorldEvents, WorldMessages } from "./worldWire.ts";

export type WorldLink = RoomState["link"];

/** What handlers can be given: the server's messages, and each change of the link. */
type Told = WorldMessages & { link: WorldLink };

type Frame =
  | { [Type in keyof WorldMessages]: { type: Type; data: WorldMessages[Type] } }[keyof WorldMessages]
  | { type: "pong"; timestamp: number };

type Request = { id: number; status?: Status; failure?: Failure; end: (request: Request) => void };

/**
 * The world's live events, through lost connections and restarts of the server. What happens while the link is down is
 * not told later, so read again what matters whenever it becomes live.
 *
 * It is made with `new`, not by the client, so that a page that only plays cards bundles none of it.
 */
export class LiveWorld {
  readonly #connection: Connection<Frame>;
  readonly #handlers = new EventTarget();
  /** The types asked for. Until some are, all come but the unwanted. */
  #wanted?: Set<keyof WorldEvents>;
  readonly #unwanted = new Set<keyof WorldEvents>();
  readonly #requests: Request[] = [];
  #lastId = 0;
  #link: WorldLink = "connecting";
  #closed = false;

  constructor(client: Client) {
    this.#connection = new Connection<Frame>(client, {}, "pong", {
      onOpen: () => this.#resume(),
      onEvent: (frame) => this.#receive(frame),
      onDrop: () => this.#lose(this.#link === "crowded" ? "crowded" : "lost"),
    });
    this.#connection.wake();
  }

  get link() {
    return this.#link;
  }

  /**
   * Adds a handler for one type of message, and gives a function that removes it. Handlers run in the order in which
   * they were added. One that throws is reported as an uncaught error, and does not stop the others.
   */
  on<Type extends keyof Told>(type: Type, handler: (data: Told[Type]) => void) {
    const listener = (event: Event) => handler((event as CustomEvent<Told[Type]>).detail);
    this.#handlers.addEventListener(type, listener);
    return () => this.#handlers.removeEventListener(type, listener);
  }

  /** The first call narrows the events to these types, and later ones add to them. It holds on every later socket. */
  subscribe(...events: (keyof WorldEvents)[]) {
    this.#wanted = new Set([...(this.#wanted ?? []), ...events]);
    this.#unwanted.clear();
    this.#connection.send({ type: "subscribe", data: { events } });
  }

  unsubscribe(...events: (keyof WorldEvents)[]) {
    for (const type of events) {
      if (this.#wanted) this.#wanted.delete(type);
      else this.#unwanted.add(type);
    }
    this.#connection.send({ type: "unsubscribe", data: { events } });
  }

  /** Says a line to the world, or to one character. It is never sent again by itself, since it might be said twice. */
  async chat(content: string, toPlayerId?: number) {
    await this.#ask("chat", { channel: toPlayerId === undefined ? "world" : "private", toPlayerId, content });
  }

  async status(playerId: number) {
    const { status } = await this.#ask("status_request", { playerId });
    if (!status) throw unreachable();
    return status;
  }

  /** Checks the connection at once, or tries again after a refusal. Call it when a page is shown or comes online. */
  wake() {
    if (!this.#closed) this.#connection.wake();
  }

  close() {
    this.#closed = true;
    this.#connection.hangUp();
    this.#lose("lost");
  }

  #resume() {
    const [type, events] = this.#wanted ? ["subscribe", this.#wanted] : ["unsubscribe", this.#unwanted];
    if (this.#wanted || events.size > 0) this.#connection.send({ type, data: { events: [...events] } });
    this.#connection.wake(); // its ping is answered once the subscriptions hold
  }

  /**
   * An answer does not say what it answers. But the server takes a socket's messages in order and echoes a ping's time,
   * so two pings with an id for a time fence off the answer to the message between them.
   */
  #ask(type: string, data: object) {
    return new Promise<Request>((resolve, reject) => {
      const id = ++this.#lastId;
      const fenced = [
        { type: "ping", timestamp: -id },
        { type, data },
        { type: "ping", timestamp: id },
      ];
      if (!fenced.every((message) => this.#connection.send(message))) return reject(unreachable());
      this.#requests.push({ id, end: (request) => (request.failure ? reject(request.failure) : resolve(request)) });
    });
  }

  #receive(frame: Frame) {
    const [request] = this.#requests;
    if (frame.type === "pong") {
      if (request?.id === -frame.timestamp) Object.assign(request, { status: undefined, failure: undefined });
      if (request?.id === frame.timestamp) this.#requests.shift()?.end(request);
      return this.#show("live");
    }
    if (frame.type === "status" && request) request.status = frame.data;
    if (frame.type === "error") {
      const { code, message } = frame.data;
      if (request) request.failure = new Failure(message, code, reasons[code] ?? "refused");
      // Once the link is live, this code means too much chat instead.
      if (code === 429 && this.#link !== "live") this.#show("crowded");
      if (code === 401) {
        this.#connection.hangUp();
        this.#lose("refused");
      }
    }
    this.#tell(frame.type, frame.data);
  }

  #lose(link: WorldLink) {
    for (const request of this.#requests.splice(0)) request.end({ ...request, failure: unreachable() });
    this.#show(link);
  }

  #show(link: WorldLink) {
    if (link === this.#link) return;
    this.#link = link;
    this.#tell("link", link);
  }

  #tell(type: keyof Told, data: Told[keyof Told]) {
    if (!this.#closed) this.#handlers.dispatchEvent(new CustomEvent(type, { detail: data }));
  }
}

/** A socket's errors have only a code, so these stand in for their reasons. */
const reasons: Record<number, string> = { 400: "malformed", 403: "forbidden", 404: "not_found", 429: "rate_limited" };
