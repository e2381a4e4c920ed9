import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { Server } from "../../e2e/server.ts";
import { Client, type LiveRoom, reply, result } from "../src/index.ts";
import { startRelay } from "./relay.ts";

let server: Server;
beforeAll(async () => {
  server = await Server.start();
});
afterAll(() => server.remove());

const eventually = <Value>(look: () => Value) => expect.poll(look, { timeout: 15_000, interval: 10 });

async function guest(name: string, address = server.url) {
  const client = new Client(address);
  const { id } = await client.enterAsGuest(name);
  return Object.assign(client, { id });
}

async function follow(client: Client, code: string) {
  const room = client.follow(code);
  onTestFinished(() => room.close());
  await eventually(() => room.state.link).toBe("live");
  return room;
}

function open(host: Client) {
  return result(host.api.POST("/api/room/create", { body: { ruleId: "tic-tac-toe", spectators: true } }));
}

/** Starts a match in which Ann moves first, and reaches the server at the given address. */
async function startMatch(annsAddress?: string) {
  const [ann, bo] = [await guest("Ann", annsAddress), await guest("Bo")];
  const { code } = await open(ann);
  await reply(bo.api.POST("/api/room/join", { body: { code, ready: true } }));
  await reply(ann.api.POST("/api/room/current/start"));
  return { ann, bo, anns: await follow(ann, code), bos: await follow(bo, code) };
}

/** Gives a function that makes a legal move for whoever follows the room. */
async function prepareMove(client: Client, room: LiveRoom) {
  await eventually(() => room.state.match?.prompts[0]?.actions.length).toBeTruthy();
  const { sessionId = "", prompts = [] } = room.state.match ?? {};
  const actionId = prompts[0]?.actionId ?? "";
  const [move = { action: "" }] = (await client.hints(sessionId, actionId)).moves;
  return () => room.move(sessionId, actionId, move);
}

test("a move and a line whose replies are lost are sent again with their ids, and count once", async () => {
  await using relay = await startRelay(server.url);
  const { ann, anns, bos } = await startMatch(relay.url);
  const move = await prepareMove(ann, anns);

  relay.loseReplyTo = "commandId";
  await move();
  relay.loseReplyTo = "messageId";
  await anns.say("Your turn");

  for (const id of [/"commandId":"[^"]+"/g, /"messageId":"[^"]+"/g]) {
    const sent = relay.sent.match(id);
    expect(sent).toEqual([sent?.[0], sent?.[0]]);
  }
  await bos.say("So it is");
  expect(bos.state.chat.map(({ text }) => text)).toEqual(["Your turn", "So it is"]);
  expect(bos.state.match?.version).toBe(1);
});

test("a dropped link is shown, mends itself, and brings what was missed", async () => {
  await using relay = await startRelay(server.url);
  const { ann, bo, anns, bos } = await startMatch(relay.url);
  await (await prepareMove(ann, anns))();

  relay.down = true;
  relay.cut();
  await eventually(() => anns.state.link).toBe("lost");
  await (await prepareMove(bo, bos))();
  await bos.say("Are you there?");
  expect(anns.state).toMatchObject({ match: { version: 1 }, chat: [] });

  relay.down = false;
  await eventually(() => anns.state.link).toBe("live");
  expect(anns.state).toMatchObject({ match: { version: 2 }, chat: [{ text: "Are you there?" }] });
  await bos.say("Good");
  await eventually(() => anns.state.chat.length).toBe(2);
});

test("a move made while the server is dead arrives once it is back, and play goes on", async () => {
  const { ann, bo, anns, bos } = await startMatch();
  await (await prepareMove(ann, anns))();
  const move = await prepareMove(bo, bos);

  await server.kill();
  const moved = move();
  await eventually(() => [anns.state.link, bos.state.link]).toEqual(["lost", "lost"]);
  await server.run();
  await moved;

  await (await prepareMove(ann, anns))();
  await eventually(() => bos.state).toMatchObject({ link: "live", match: { version: 3 } });
});

test("a refusal is thrown with its reason, and is not sent again", async () => {
  await using relay = await startRelay(server.url);
  const { anns } = await startMatch(relay.url);
  const move = anns.move(anns.state.match?.sessionId ?? "", "long-gone", { action: "mark" });
  await expect(move).rejects.toMatchObject({ name: "Failure", status: 409, reason: "stale_action" });
  expect(relay.sent.match(/long-gone/g)).toHaveLength(1);
});

test("a loop over a room ends with the reason why the user cannot follow it", async () => {
  const [ann, bo, cy] = [await guest("Ann"), await guest("Bo"), await guest("Cy")];
  const { code } = await open(ann);
  const refusal = (room: LiveRoom) => Array.fromAsync(room).catch((failure) => failure.reason);

  expect(await refusal(new Client(server.url, "made-up").follow(code))).toBe("signed_out");
  expect(await refusal(bo.follow(code))).toBe("not_member");

  await reply(bo.api.POST("/api/room/join", { body: { code } }));
  const removed = refusal(await follow(bo, code));
  await reply(ann.api.DELETE("/api/room/current/players/{id}", { params: { path: { id: bo.id } } }));
  expect(await removed).toBe("removed");

  await reply(cy.api.POST("/api/room/join", { body: { code } }));
  const left = refusal(await follow(cy, code));
  await reply(cy.api.POST("/api/room/leave"));
  expect(await left).toBe("left");
});

test("a spectator who takes a seat goes on as a member", async () => {
  const [ann, bo] = [await guest("Ann"), await guest("Bo")];
  const { code } = await open(ann);
  await ann.say(code, "For players only");
  await reply(bo.api.POST("/api/room/watch", { body: { code } }));
  const room = await follow(bo, code);
  expect(room.state.chat).toEqual([]);

  await reply(bo.api.POST("/api/room/join", { body: { code } }));
  await eventually(() => room.state).toMatchObject({ link: "live", chat: [{ text: "For players only" }] });
});

test("a room that is closed as its link drops does not connect again", async () => {
  await using relay = await startRelay(server.url);
  const ann = await guest("Ann", relay.url);
  const { code } = await open(ann);
  const room = await follow(ann, code);
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());

  relay.cut();
  for await (const { link } of room) if (link === "lost") break;
  room.wake();
  expect(vi.getTimerCount()).toBe(0);
});

test("an address keeps the path that a proxy serves it under", () => {
  for (const address of ["https://example.org/games", "https://example.org/games/?from=link"]) {
    expect(new Client(address).url("/static/a.png").href).toBe("https://example.org/games/static/a.png");
  }
  expect(() => new Client("localhost:3000")).toThrow("must begin with http");
});
