import { type BrowserContextOptions, test as base, expect, type WorkerFixture } from "@playwright/test";
import { Player } from "./player";
import { Server, sample } from "./server";

type Fixtures = {
  /** Opens a browser of its own for someone who has not been here before. */
  visitor: (name: string, device?: BrowserContextOptions) => Promise<Player>;
  /** A visitor who has chosen their nickname, on the list of games. */
  guest: Fixtures["visitor"];
};

/** What a small phone's browser leaves for the page. */
export const phone = { viewport: { width: 360, height: 600 }, isMobile: true, hasTouch: true };

/** The fixture of a server with some flags. Tests that extend `test` with it have one to themselves. */
export function serverFixture(...flags: string[]): [WorkerFixture<Server, object>, { scope: "worker" }] {
  return [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const server = await Server.start(...flags);
      await use(server);
      await server.remove();
    },
    { scope: "worker" },
  ];
}

/** Every test also fails if a page throws, or tries to reach anything but the server. */
export const test = base.extend<Fixtures, { server: Server }>({
  server: serverFixture(),

  visitor: async ({ browser, server }, use) => {
    const faults: string[] = [];
    await use(async (name, device) => {
      const context = await browser.newContext({ baseURL: server.url, ...device });
      context.on("weberror", (thrown) => faults.push(String(thrown.error())));
      context.on("console", (line) => line.text().includes("Content Security Policy") && faults.push(line.text()));
      context.on("dialog", (dialog) => dialog.accept());
      return new Player(name, await context.newPage());
    });
    await Promise.all(browser.contexts().map((context) => context.close()));
    expect(faults).toEqual([]);
  },

  guest: async ({ visitor }, use) => {
    await use(async (name, device) => {
      const player = await visitor(name, device);
      await player.page.request.post("/api/user/guest", { data: { username: name } });
      await player.page.goto("/");
      await expect(player.heading("Choose a game")).toBeVisible();
      return player;
    });
  },
});

/** The path of a WildCard sample, without which the running test is skipped. */
export function wildCard(name: string) {
  return sample(name, (reason) => test.info().skip(true, reason));
}
