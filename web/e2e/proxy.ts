import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { type IncomingMessage, request } from "node:http";
import { createServer } from "node:https";
import type { AddressInfo, Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";

const mount = "/games/";

/** A TLS proxy on a loopback port that serves a server under a path, as an operator's would. */
export async function startProxy(serverUrl: string) {
  const proxy = {
    url: "",
    passesWebSockets: true,
    async [Symbol.asyncDispose]() {
      for (const socket of sockets) socket.destroy();
      await once(listener.close(), "close");
    },
  };
  const sockets = new Set<Socket>();

  function forward({ url = "", method, headers }: IncomingMessage) {
    if (!url.startsWith(mount)) return undefined;
    const path = url.slice(mount.length - 1);
    return request(serverUrl, { path, method, headers: { ...headers, "x-forwarded-proto": "https" }, agent: false });
  }

  const listener = createServer(certificate(), (incoming, outgoing) => {
    const onward = forward(incoming);
    if (!onward) return void outgoing.writeHead(404).end();
    onward.on("response", (reply) => reply.pipe(outgoing.writeHead(reply.statusCode ?? 502, reply.headers)));
    incoming.pipe(onward.on("error", () => outgoing.destroy()));
  });
  listener.on("connection", (socket: Socket) => sockets.add(socket));
  listener.on("upgrade", (incoming, client) => {
    client.on("error", () => client.destroy());
    const onward = proxy.passesWebSockets && forward(incoming);
    if (!onward) return void client.end("HTTP/1.1 400 Bad Request\r\n\r\n");
    onward.on("upgrade", (reply, upstream, head) => {
      sockets.add(upstream.on("error", () => client.destroy()));
      const headers = Object.entries(reply.headers).map(([name, value]) => `${name}: ${value}\r\n`);
      client.write(`HTTP/1.1 101 Switching Protocols\r\n${headers.join("")}\r\n`);
      client.write(head);
      upstream.pipe(client).pipe(upstream);
    });
    onward.on("error", () => client.destroy()).end();
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  proxy.url = `https://127.0.0.1:${(listener.address() as AddressInfo).port}${mount}`;
  return proxy;
}

function certificate() {
  const folder = mkdtempSync(join(tmpdir(), "baize-tls-"));
  const flags = "req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=127.0.0.1 -keyout key -out cert";
  try {
    execFileSync("openssl", flags.split(" "), { cwd: folder, stdio: "pipe" });
    return { key: readFileSync(join(folder, "key")), cert: readFileSync(join(folder, "cert")) };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
