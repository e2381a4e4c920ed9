import { readFileSync } from "node:fs";
import createClient from "openapi-fetch";
import { io } from "socket.io-client";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import type { components, paths } from "../client/src/schema";
import { Server, sample } from "./server";

type Wire = components["schemas"];

type Events = {
  "room.snapshot": { room: Wire["Room"]; game: Wire["Snapshot"] | null };
  "room.updated": { room: Wire["Room"] };
  "game.started": Wire["Snapshot"];
  "game.snapshot": Wire["Snapshot"];
  "game.updated": Wire["Snapshot"];
  "game.finished": Wire["Snapshot"];
  "game.pending_action": Wire["Pending"];
  "game.action_rejected": { actionId: string; reason: string };
};

let server: Server;
beforeAll(async () => {
  server = await Server.start();
});
afterAll(() => server.remove());

async function accepted<Data>(exchange: Promise<{ data?: { data: Data }; error?: Wire["Failure"] }>) {
  const { data, error } = await exchange;
  if (!data) throw new Error(error?.message);
  return data.data;
}

const eventually = <T>(check: () => T) => vi.waitFor(check, { timeout: 20_000, interval: 10 });

/** Signs up and then in, and from there on shows nothing but the cookie. */
async function signIn(username: string) {
  const stranger = createClient<paths>({ baseUrl: server.url });
  const body = { username, email: `${username}@example.org`, password: "correct horse" };
  const { id } = await accepted(stranger.POST("/api/user/register", { body }));
  const { response } = await stranger.POST("/api/user/login", { body });
  const headers = { cookie: response.headers.get("set-cookie")?.split(";")[0] ?? "" };
  return { id, headers, api: createClient<paths>({ baseUrl: server.url, headers }) };
}

/** Connects with the official client, and keeps each event until it is asked for. */
function listen(user: Awaited<ReturnType<typeof signIn>>, roomCode: string, upgrade: boolean) {
  const socket = io(server.url, { withCredentials: true, query: { roomCode }, extraHeaders: user.headers, upgrade });
  onTestFinished(() => void socket.close());
  const unread: { type: string; data: unknown }[] = [];
  socket.onAny((type, data) => unread.push({ type, data }));

  /** The first unread event of a type that has the given fields. */
  function next<Type extends keyof Events>(type: Type, fields = {}) {
    return eventually(() => {
      const wanted = expect.objectContaining({ type, data: expect.objectContaining(fields) });
      const i = unread.findIndex((event) => wanted.asymmetricMatch(event));
      if (i < 0) throw new Error(`No ${type} with ${JSON.stringify(fields)} among ${unread.map(({ type }) => type)}.`);
      return unread.splice(i, 1)[0]?.data as Events[Type];
    });
  }
  return { ...user, socket, unread, next };
}

test.for([
  { transport: "polling", upgrade: false },
  { transport: "websocket", upgrade: true },
])("socket.io-client follows a whole match over $transport", async ({ transport, upgrade }, { skip }) => {
  const design = JSON.parse(readFileSync(sample("war.json", skip), "utf8"));
  const [author, friend] = [await signIn(`ann-${transport}`), await signIn(`bo-${transport}`)];

  const { id } = await accepted(
    author.api.POST("/api/rules/drafts", { body: { name: "War", playerCount: 2, design } }),
  );
  const { ruleId } = await accepted(author.api.POST("/api/rules/drafts/{id}/publish", { params: { path: { id } } }));
  expect(await accepted(author.api.GET("/api/room/rules"))).toContainEqual(expect.objectContaining({ id: ruleId }));

  const { code } = await accepted(author.api.POST("/api/room/create", { body: { ruleId, roundTime: 60 } }));
  const ann = listen(author, code, upgrade);
  expect(await ann.next("room.snapshot")).toMatchObject({ room: { code, hostId: ann.id }, game: null });

  await accepted(friend.api.POST("/api/room/join", { body: { code } }));
  expect((await ann.next("room.updated")).room.players).toMatchObject([{ isReady: true }, { isReady: false }]);
  const bo = listen(friend, code, upgrade);
  await bo.next("room.snapshot");
  await accepted(bo.api.POST("/api/room/current/ready", { body: { isReady: true } }));
  expect((await ann.next("room.updated")).room.players).toMatchObject([{ isReady: true }, { isReady: true }]);
  for (const { socket } of [ann, bo]) await eventually(() => expect(socket.io.engine.transport.name).toBe(transport));

  const { gameSessionId: sessionId = "" } = await accepted(ann.api.POST("/api/room/current/start"));
  for (const player of [ann, bo]) {
    const { handCards } = await player.next("game.started", { sessionId, currentPlayerId: ann.id });
    expect(handCards).toHaveLength(5);
  }

  for (let turn = 0; turn < 10; turn++) {
    const [mover, watcher] = turn % 2 === 0 ? [ann, bo] : [bo, ann];
    const { actionId } = await mover.next("game.pending_action", { type: "play_cards", playerId: mover.id });
    mover.socket.emit("game.subscribe", { sessionId });
    const { handCards, version } = await mover.next("game.snapshot");
    const cards = handCards.slice(0, 1);
    const move = { params: { path: { sessionId, actionId } }, body: { cardIds: cards.map(({ id }) => id) } };

    const early = await watcher.api.POST("/api/games/{sessionId}/actions/{actionId}/play-cards", move);
    expect(early.response.status).toBe(403);
    await watcher.next("game.action_rejected", { actionId, reason: "not_your_turn" });

    await accepted(mover.api.POST("/api/games/{sessionId}/actions/{actionId}/play-cards", move));
    const { table, players } = await watcher.next("game.updated", { version: version + 1 });
    expect(table.playedCards).toMatchObject(cards.map(({ display }) => ({ display })));
    expect(players[turn % 2]?.cardCount).toBe(handCards.length - 1);
  }

  const { winnerIds } = await ann.next("game.finished", { status: "finished", pendingAction: null });
  await bo.next("game.finished", { winnerIds, ending: { reason: "completed", message: "" } });
  await bo.next("room.updated", { room: expect.objectContaining({ status: "waiting", gameSessionId: sessionId }) });
  for (const { unread } of [ann, bo]) {
    const types = unread.map(({ type }) => type);
    for (const personal of ["game.pending_action", "game.action_rejected"]) expect(types).not.toContain(personal);
  }
});

test("socket.io-client is refused without a cookie", async () => {
  const socket = io(server.url, { reconnection: false });
  onTestFinished(() => void socket.close());
  const error = await new Promise((resolve) => socket.on("connect_error", resolve));
  expect(error).toMatchObject({ data: { code: 401 } });
});
