import { expect } from "@playwright/test";
import { test } from "./fixtures";
import type { Player } from "./player";
import { market } from "./server";

/** Gives a function that lists the face of every card that has reached a page, whether or not it was shown. */
function overhear({ page }: Player) {
  const received: Promise<string>[] = [];
  page.on("websocket", (socket) =>
    socket.on("framereceived", ({ payload }) => received.push(Promise.resolve(`${payload}`))),
  );
  page.on("response", (response) => response.url().includes("/api/") && received.push(response.text().catch(() => "")));
  return async () => {
    const faces = (await Promise.all(received)).join().matchAll(/"display":\{"rank":"(.*?)","suit":"(.*?)"/g);
    return new Set(Array.from(faces, ([, rank, suit]) => `${rank} ${suit}`.toLowerCase()));
  };
}

test("table: a page is sent its own cards and the ones passed to it, and no others", async ({ guest, visitor }) => {
  const [ann, bo, cy, di] = [await guest("Ann"), await visitor("Bo"), await visitor("Cy"), await visitor("Di")];
  const facesSent = overhear(cy);
  await ann.chooseHearts();
  await ann.host([bo, cy, di]);
  const entitled = [...(await cy.cards()), ...(await bo.cards()).slice(0, 3)];

  await ann.play(3, "Give");
  await expect(cy.moves.first()).toContainText("Ann answers in secret");
  for (const player of [bo, cy, di]) await player.play(3, "Give");
  await expect(cy.moves.first()).toContainText("Ann gives 3 cards to Bo");
  await cy.page.reload();
  await expect(cy.moves.first()).toContainText("Ann gives 3 cards to Bo");
  expect(await facesSent()).toEqual(new Set(entitled.map((card) => card.toLowerCase())));
});

test("table: the link and an absent player's name give no seat and no card", async ({ guest, visitor }) => {
  const [ann, bo] = [await guest("Ann"), await visitor("Bo")];
  await ann.own(market);
  const room = await ann.host([bo]);
  await bo.page.close();
  await expect(ann.region("Bo")).toContainText("Away");

  const stranger = await visitor("Bo");
  const facesSent = overhear(stranger);
  await stranger.page.request.post("/api/user/guest", { data: { username: "Bo" } });
  await stranger.page.goto(room);
  await expect(stranger.page.getByText(/under way/)).toBeVisible();
  await expect(stranger.button("Join")).toBeHidden();
  const joining = await stranger.page.request.post("/api/room/join", { data: { code: room.split("/").at(-1) } });
  expect((await joining.json()).data.reason).toBe("room_playing");
  await ann.submit("Pass");
  await expect(ann.region("Bo")).toContainText("Away");
  expect(await facesSent()).toEqual(new Set());
});
