import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

/** A loopback port that passes bytes to and from a server, and fails as a network does when it is told to. */
export async function startRelay(serverUrl: string) {
  const { hostname, port } = new URL(serverUrl);
  const sockets = new Set<Socket>();
  const relay = {
    url: "",
    /** While it is set, new connections are closed at once. */
    down: false,
    /** The next request that has this in it reaches the server, and its reply is lost. */
    loseReplyTo: "",
    /** All that clients have sent. */
    sent: "",
    cut() {
      for (const socket of sockets) socket.destroy();
      sockets.clear();
    },
    async [Symbol.asyncDispose]() {
      relay.cut();
      await once(listener.close(), "close");
    },
  };

  const listener = createServer((near) => {
    if (relay.down) return void near.destroy();
    const far = connect(Number(port), hostname);
    const end = () => [near, far].map((socket) => socket.destroy());
    for (const socket of [near, far]) sockets.add(socket.on("error", end).on("close", end));
    let doomed = false;
    near.on("data", (bytes) => {
      relay.sent += bytes;
      if (relay.loseReplyTo && bytes.includes(relay.loseReplyTo)) [doomed, relay.loseReplyTo] = [true, ""];
      far.write(bytes);
    });
    far.on("data", (bytes) => (doomed ? end() : near.write(bytes)));
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  relay.url = `http://127.0.0.1:${(listener.address() as AddressInfo).port}`;
  return relay;
}
