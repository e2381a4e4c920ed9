import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { Server } from "../../e2e/server.ts";
import { Client, LiveWorld, reply, result, worldCommand } from "../src/index.ts";
import { startRelay } from "./relay.ts";

let server: Server;
beforeAll(async () => {
  server = await Server.start();
});
afterAll(() => server.remove());

const eventually = <Value>(look: () => Value) => expect.poll(look, { timeout: 15_000, interval: 10 });

function connect(client: Client) {
  const world = new LiveWorld(client);
  onTestFinished(() => world.close());
  return world;
}

let characters = 0;

async function enter(address = server.url) {
  const client = new Client(address);
  await client.enterAsGuest("Guest");
  const { playerId } = await worldCommand(client, "player/create", { name: `Hermit ${++characters}` });
  const world = connect(client);
  await eventually(() => world.link).toBe("live");
  return { client, world, playerId };
}

const lot = { itemKey: "healing_pill", quantity: 1, price: 5 };

test("any number of handlers get an event's data, until each is removed", async () => {
  const { world, playerId } = await enter();
  const [first, second] = [vi.fn(), vi.fn()];
  const remove = world.on("chat_world", first);
  world.on("chat_world", second);

  await world.chat("One");
  await eventually(() => second.mock.calls.length).toBe(1);
  remove();
  await world.chat("Two");

  await eventually(() => second.mock.calls.map(([{ content }]) => content)).toEqual(["One", "Two"]);
  expect(first).toHaveBeenCalledExactlyOnceWith(expect.objectContaining({ playerId, content: "One" }));
});

test.for<[string, (world: LiveWorld) => void]>([
  ["narrowed", (world) => [world.subscribe("market_list"), world.subscribe("chat_world")]],
  ["left as they began", () => {}],
])("it reconnects and subscribes again, with events %s", async ([, subscribe]) => {
  await using relay = await startRelay(server.url);
  const [ann, bo] = [await enter(relay.url), await enter()];
  const heard: string[] = [];
  ann.world.on("link", (link) => heard.push(link));
  ann.world.on("market_list", () => heard.push("a lot"));
  ann.world.on("chat_world", ({ content }) => heard.push(content));
  subscribe(ann.world);
  ann.world.unsubscribe("market_list");

  relay.cut();
  await eventually(() => heard).toEqual(["lost", "live"]);
  await worldCommand(bo.client, "market/list", lot);
  await bo.world.chat("Sold here");

  await eventually(() => heard).toEqual(["lost", "live", "Sold here"]);
});

test("a subscription made while the server is down holds once it is back", async () => {
  const { client, world } = await enter();
  const heard: string[] = [];
  world.on("chat_world", () => heard.push("a line"));
  world.on("market_list", () => heard.push("a lot"));
  await server.kill();
  await eventually(() => world.link).toBe("lost");
  await expect(world.chat("Anyone?")).rejects.toMatchObject({ reason: "unreachable" });
  world.subscribe("market_list");

  await server.run();
  await eventually(() => world.link).toBe("live");
  await world.chat("Back");
  await worldCommand(client, "market/list", lot);

  await eventually(() => heard).toEqual(["a lot"]);
});

test("it pings by itself", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  await enter();
  const send = vi.spyOn(WebSocket.prototype, "send");
  onTestFinished(() => send.mockRestore());

  vi.advanceTimersByTime(25_000);

  expect(send).toHaveBeenCalledExactlyOnceWith('{"type":"ping"}');
});

test("questions asked at once each get their own answer or refusal", async () => {
  const [ann, bo] = [await enter(), await enter()];
  ann.world.subscribe("no_such_event" as "chat_world"); // its error is nobody's answer

  const [own, nobody, other, empty] = await Promise.allSettled([
    ann.world.status(ann.playerId),
    ann.world.status(999_999),
    ann.world.status(bo.playerId),
    ann.world.chat(" ", bo.playerId),
  ]);

  expect(own).toMatchObject({ value: { playerId: ann.playerId, exp: 0 } });
  expect(nobody).toMatchObject({ reason: { status: 404 } });
  expect(other).toMatchObject({ value: { playerId: bo.playerId, online: true } });
  expect(other).not.toHaveProperty("value.inventory");
  expect(empty).toMatchObject({ reason: { status: 400 } });
});

test("a command whose reply is lost is sent again, and counts once", async () => {
  await using relay = await startRelay(server.url);
  const { client } = await enter(relay.url);

  relay.loseReplyTo = "itemKey";
  const listed = await worldCommand(client, "market/list", lot);

  expect(relay.sent.match(/itemKey/g)).toHaveLength(2);
  const { listings } = await result(client.api.GET("/api/world/market", { params: { query: { mine: true } } }));
  expect(listings).toEqual([listed]);
  await expect(worldCommand(client, "sect/join/{id}", { id: 7 })).rejects.toMatchObject({ reason: "unknown_sect" });
});

test("a sixth connection waits for room, and signing out ends them all", async () => {
  const { client, world } = await enter();
  const others = [1, 2, 3, 4].map(() => connect(client));
  await eventually(() => others.every(({ link }) => link === "live")).toBe(true);

  const sixth = connect(client);
  await eventually(() => sixth.link).toBe("crowded");
  world.close();
  await eventually(() => sixth.link).toBe("live");

  await reply(client.api.POST("/api/user/logout"));
  await eventually(() => sixth.link).toBe("refused");
});
