import { expect } from "@playwright/test";
import { test } from "./fixtures";
import { Player } from "./player";
import { market } from "./server";

test("table: a move whose reply is lost is sent again and counts once", async ({ guest, visitor }) => {
  const [ann, bo] = [await guest("Ann"), await visitor("Bo")];
  await ann.own(market);
  await ann.host([bo]);
  await ann.page.route("**/actions/*", (route) => route.fetch().then(() => route.abort()), { times: 1 });

  const repeat = ann.page.waitForResponse("**/actions/*");
  await ann.button("Pass").click();
  expect((await repeat).status()).toBe(200);
  await expect(bo.prompt).toBeVisible();
  await expect(bo.moves).toHaveText([/Ann pass/i, /The match began/]);
});

test("table: a second tab takes over a seat, and only closing the last marks it away", async ({ guest, visitor }) => {
  const [ann, bo] = [await guest("Ann"), await visitor("Bo")];
  await ann.own(market);
  const room = await ann.host([bo]);
  const held = await ann.cards();

  const again = new Player("Ann", await ann.page.context().newPage());
  await again.page.goto(room);
  expect(await again.cards()).toEqual(held);
  await ann.page.close();
  await again.submit("Pass");
  await expect(bo.prompt).toBeVisible();
  await expect(bo.region("Ann")).not.toContainText("Away");

  await again.page.close();
  await expect(bo.region("Ann")).toContainText("Away");
});

test("table: pages say when the server is gone, and carry on when it is back", async ({ guest, visitor, server }) => {
  const [ann, bo] = [await guest("Ann"), await visitor("Bo")];
  await ann.own(market);
  await ann.host([bo]);
  await ann.submit("Pass");
  await expect(bo.prompt).toBeVisible();
  const held = await bo.cards();

  await server.kill();
  const warning = (player: Player) => player.page.getByText("No connection to the server");
  await expect(warning(bo)).toBeVisible();
  await server.run();
  for (const player of [ann, bo]) await expect(warning(player)).toBeHidden();

  expect(await bo.cards()).toEqual(held);
  await expect(bo.prompt.getByRole("timer")).toHaveText(/^[345]:/);
  await bo.submit("Pass");
  await expect(ann.moves).toHaveText([/Bo pass/i, /Ann pass/i, /The match began/]);
});

test("table: a link that goes silent without closing is replaced", async ({ guest, visitor }) => {
  const [ann, bo] = [await guest("Ann"), await visitor("Bo")];
  let silence = () => {};
  await bo.page.routeWebSocket(/\/ws/, (socket) => {
    const upstream = socket.connectToServer();
    silence = () => upstream.onMessage(() => {});
  });
  await ann.own(market);
  await ann.host([bo]);
  await expect(bo.hand).toHaveCount(3);

  silence();
  await ann.submit("Pass");
  await bo.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await expect(bo.prompt).toBeVisible();
});

test("pitfall 19: a tab that slept keeps its seat, and wakes to the table and clock as they are", async ({
  guest,
  visitor,
}) => {
  const [ann, bo] = [await guest("Ann"), await visitor("Bo")];
  let cut = async () => {};
  let ping = async () => "";
  await bo.page.routeWebSocket(/\/ws/, (socket) => {
    const upstream = socket.connectToServer();
    // The server's own ping would take half a minute to come.
    ping = () =>
      new Promise((resolve) => {
        expect(socket.url()).toContain("pings=server");
        socket.onMessage((message) => (message.includes("pong") ? resolve(String(message)) : upstream.send(message)));
        socket.send('{"type":"ping"}');
      });
    cut = async () => void (await Promise.all([upstream.close(), socket.close()]));
  });
  await bo.page.clock.install();
  await ann.own(market);
  await ann.host([bo]);
  const held = await bo.cards();

  // Ten minutes pass for the page, in which no timer of its own runs again.
  await bo.page.clock.pauseAt(Date.now() + 600_000);
  expect(await ping()).toBe('{"type":"pong"}');
  await cut();
  await expect(ann.region("Bo")).toContainText("Away");
  await ann.submit("Pass");
  await expect(bo.prompt).toBeHidden();

  await bo.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await expect(bo.prompt).toBeAttached();
  await bo.page.clock.resume();
  await expect(bo.prompt.getByRole("timer")).toHaveText(/^[45]:/);
  expect(await bo.cards()).toEqual(held);
});
