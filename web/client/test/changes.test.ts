import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { Server } from "../../e2e/server.ts";
import { Client, reply, result } from "../src/index.ts";

let server: Server;
beforeAll(async () => {
  server = await Server.start();
});
afterAll(() => server.remove());

async function guest(name: string) {
  const client = new Client(server.url);
  const { id } = await client.enterAsGuest(name);
  return Object.assign(client, { id });
}

/** Leaves out the clock, and what a snapshot only repeats. */
function essence(snapshot) {
  const { serverTime, clockOffset, players, ...rest } = snapshot;
  const { currentPlayerId, deadlineAt, table, handCards, pendingAction, lastAction, ...parts } = rest;
  return { ...parts, players: players.map(({ cardCount, publicProperties, ...player }) => player) };
}

const games = ["hearts", "dou-dizhu", "holdem", "go-fish", "blackjack", "one-more-gust", "tic-tac-toe", "library-walk"];

test.for(games)("changes keep a player's and a spectator's %s equal to a fresh snapshot", async (ruleId) => {
  const [host, spectator] = [await guest("Host"), await guest("Spectator")];
  const { code, playerCount } = await result(host.api.POST("/api/room/create", { body: { ruleId, spectators: true } }));
  const players = [host];
  while (players.length < playerCount) {
    players.push(await guest("Guest"));
    await reply(players.at(-1).api.POST("/api/room/join", { body: { code, ready: true } }));
  }
  await reply(spectator.api.POST("/api/room/watch", { body: { code } }));
  const { gameSessionId: sessionId } = await result(host.api.POST("/api/room/current/start"));
  const look = (client) => result(client.api.GET("/api/games/{sessionId}", { params: { path: { sessionId } } }));
  let changes = 0;
  const follow = (client) => client.follow(code, { onEvent: ({ type }) => type === "game.changed" && changes++ });
  const [rooms, viewers] = [[...players, spectator].map(follow), [host, spectator]];
  onTestFinished(() => rooms.forEach((room) => void room.close()));
  const until = (read) => expect.poll(read, { timeout: 15_000, interval: 2 });
  await until(() => rooms.every((room) => room.state.link === "live")).toBe(true);

  let view = await look(host);
  for (let n = 0; n < 20 && !view.ending; n++) {
    const [{ playerId, actionId }] = view.prompts;
    const mover = players.find(({ id }) => id === playerId);
    const { moves } = await mover.hints(sessionId, actionId);
    const path = { sessionId, actionId };
    const body = moves[n % moves.length];
    const { version } = await result(
      mover.api.POST("/api/games/{sessionId}/actions/{actionId}/submit", { params: { path }, body }),
    );
    for (const [index, room] of [rooms[0], rooms.at(-1)].entries()) {
      await until(() => room.state.match.version).toBe(version);
      view = await look(viewers[index]);
      expect(essence(room.state.match)).toEqual(essence(view));
    }
  }
  expect(changes).toBeGreaterThanOrEqual(2 * (view.version - 1));
});
