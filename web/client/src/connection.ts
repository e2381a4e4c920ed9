import type { Client } from "./client.ts";

type Listener<Event> = { onOpen?: () => void; onEvent: (event: Event) => void; onDrop: () => void };

const pingEvery = 20_000;
const answerWithin = 8_000;
const longestPause = 5_000;

/** A WebSocket that is replaced whenever it drops or goes silent. */
export class Connection<Event extends { type: string }> {
  #socket?: WebSocket;
  #failures = 0;
  // Only one thing is awaited at a time: the next ping, its answer, or the next attempt to connect.
  #timer?: ReturnType<typeof setTimeout>;

  /** The greeting is the type of event that shows that the server has let a new socket in. */
  constructor(
    private readonly client: Client,
    private readonly query: Record<string, string>,
    private readonly greeting: Event["type"],
    private readonly listener: Listener<Event>,
  ) {}

  /** Connects at once or, if it seems to be connected, finds out whether that is so. */
  wake() {
    const state = this.#socket?.readyState;
    if (state === WebSocket.OPEN) this.#ping();
    else if (state !== WebSocket.CONNECTING) this.#connect();
  }

  /** Sends a message if the socket is open, and says whether it was. */
  send(message: object) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    return true;
  }

  /** Disconnects until it is woken. */
  hangUp() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = undefined;
  }

  #connect() {
    this.hangUp();
    const url = this.client.url(`ws?${new URLSearchParams({ ...this.query, pings: "server" })}`);
    // A browser cannot give a WebSocket a header.
    if (this.client.token) url.searchParams.set("token", this.client.token);
    const socket = new WebSocket(url.href.replace(/^http/, "ws"));
    socket.onopen = () => this.listener.onOpen?.();
    socket.onclose = () => this.#drop();
    socket.onmessage = (message) => this.#receive(JSON.parse(message.data));
    this.#socket = socket;
    this.#after(answerWithin, this.#drop);
  }

  #receive(event: Event) {
    // A hidden tab's timers stand still, but its messages are handled. So it is this that keeps it connected.
    if (event.type === "ping") return this.send({ type: "pong" });
    const greeted = event.type === this.greeting;
    if (greeted) this.#failures = 0;
    if (greeted || event.type === "pong") this.#after(pingEvery, this.#ping);
    if (greeted || event.type !== "pong") this.listener.onEvent(event);
  }

  // A dead link can look open for minutes. Only an unanswered ping tells.
  #ping() {
    this.send({ type: "ping" });
    this.#after(answerWithin, this.#drop);
  }

  #drop() {
    this.hangUp();
    // The jitter keeps a restarted server from being met by all of its players at once.
    this.#after(Math.min(250 * 2 ** this.#failures++, longestPause) * (0.5 + Math.random() / 2), this.#connect);
    this.listener.onDrop(); // last, since it may hang up
  }

  #after(delay: number, act: (this: Connection<Event>) => void) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(act.bind(this), delay);
  }
}
