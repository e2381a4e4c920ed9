import { serverUrl, type Wire } from "./client";

/** The events that the app acts on. OpenAPI does not describe sockets, so their envelopes are written out here. */
export type LiveEvent =
  | { type: "room.snapshot"; data: { room: Wire["Room"]; game: Wire["Snapshot"] | null; chat: Wire["ChatLine"][] } }
  | { type: "room.updated"; data: { room: Wire["Room"] } }
  | { type: "room.dismissed"; data: { code: string; reason: "removed" | "no_spectators" | "seated" | "closed" } }
  | { type: "chat.said"; data: { code: string; line: Wire["ChatLine"] } }
  | { type: "game.started" | "game.updated" | "game.finished"; data: Wire["Snapshot"] }
  | { type: "ping" | "pong" }
  | { type: "error"; data: { code: number; message: string } };

type Listener = { onEvent: (event: LiveEvent) => void; onDrop: () => void };

const pingEvery = 20_000;
const answerWithin = 8_000;
const longestPause = 5_000;

/**
 * Follows a room, as its member or spectator, until the returned function is called, connecting again whenever the connection drops. Each
 * connection begins with a room.snapshot, so nothing that was missed in between matters.
 */
export function followRoom(roomCode: string, { onEvent, onDrop }: Listener) {
  const url = serverUrl(`ws?${new URLSearchParams({ roomCode, pings: "server" })}`).href.replace(/^http/, "ws");
  let socket: WebSocket;
  let failures = 0;
  // Only one thing is awaited at a time: the next ping, its answer, or the next attempt to connect.
  let timer: number | undefined;

  function after(delay: number, act: () => void) {
    clearTimeout(timer);
    timer = setTimeout(act, delay);
  }

  function connect() {
    socket = new WebSocket(url);
    socket.onclose = drop;
    socket.onmessage = (message) => {
      const event: LiveEvent = JSON.parse(message.data);
      // A hidden tab's timers stand still, but its messages are handled. So it is this that keeps it connected.
      if (event.type === "ping") socket.send('{"type":"pong"}');
      if (event.type === "room.snapshot") failures = 0;
      if (event.type === "room.snapshot" || event.type === "pong") after(pingEvery, ping);
      onEvent(event);
    };
    after(answerWithin, drop);
  }

  // A dead link can look open for minutes. Only an unanswered ping tells.
  function ping() {
    socket.send('{"type":"ping"}');
    after(answerWithin, drop);
  }

  function hangUp() {
    clearTimeout(timer);
    socket.onclose = socket.onmessage = null;
    socket.close();
  }

  function drop() {
    hangUp();
    onDrop();
    // The jitter keeps a restarted server from being met by all of its players at once.
    after(Math.min(250 * 2 ** failures++, longestPause) * (0.5 + Math.random() / 2), connect);
  }

  // Timers stand still in a sleeping tab, so on waking we find out at once where we are.
  function wake() {
    if (document.hidden || socket.readyState === WebSocket.CONNECTING) return;
    if (socket.readyState === WebSocket.OPEN) return ping();
    hangUp();
    connect();
  }

  connect();
  const listening = new AbortController();
  document.addEventListener("visibilitychange", wake, { signal: listening.signal });
  window.addEventListener("online", wake, { signal: listening.signal });
  return () => {
    listening.abort();
    hangUp();
  };
}
