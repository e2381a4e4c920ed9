import type { LiveEvent } from "./wire.ts";

type Listener = { onEvent: (event: LiveEvent) => void; onDrop: () => void };

const pingEvery = 20_000;
const answerWithin = 8_000;
const longestPause = 5_000;

/**
 * A WebSocket that subscribes to a room by its address, and is replaced whenever it drops or goes silent. Each one
 * begins with a room.snapshot, so nothing that was missed in between matters.
 */
export class Connection {
  #socket?: WebSocket;
  #failures = 0;
  // Only one thing is awaited at a time: the next ping, its answer, or the next attempt to connect.
  #timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly address: () => URL,
    private readonly listener: Listener,
  ) {}

  /** Connects at once or, if it seems to be connected, finds out whether that is so. */
  wake() {
    const state = this.#socket?.readyState;
    if (state === WebSocket.OPEN) this.#ping();
    else if (state !== WebSocket.CONNECTING) this.#connect();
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
    const socket = new WebSocket(this.address().href.replace(/^http/, "ws"));
    socket.onclose = () => this.#drop();
    socket.onmessage = (message) => this.#receive(JSON.parse(message.data));
    this.#socket = socket;
    this.#after(answerWithin, this.#drop);
  }

  #receive(event: LiveEvent | { type: "ping" } | { type: "pong" }) {
    // A hidden tab's timers stand still, but its messages are handled. So it is this that keeps it connected.
    if (event.type === "ping") return this.#socket?.send('{"type":"pong"}');
    if (event.type === "pong") return this.#after(pingEvery, this.#ping);
    if (event.type === "room.snapshot") {
      this.#failures = 0;
      this.#after(pingEvery, this.#ping);
    }
    this.listener.onEvent(event);
  }

  // A dead link can look open for minutes. Only an unanswered ping tells.
  #ping() {
    this.#socket?.send('{"type":"ping"}');
    this.#after(answerWithin, this.#drop);
  }

  #drop() {
    this.hangUp();
    // The jitter keeps a restarted server from being met by all of its players at once.
    this.#after(Math.min(250 * 2 ** this.#failures++, longestPause) * (0.5 + Math.random() / 2), this.#connect);
    this.listener.onDrop(); // last, since it may hang up
  }

  #after(delay: number, act: (this: Connection) => void) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(act.bind(this), delay);
  }
}
