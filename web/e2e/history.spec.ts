import { type APIRequestContext, expect, request } from "@playwright/test";
import type { Wire } from "../src/api/client";
import { expectAccessible } from "./accessible";
import { test } from "./fixtures";
import { Remote } from "./remote";

const rules = `
game("Pick a Winner", players = 2)
player(score = 1)

def main():
    if ask(players[0], "Who wins?", action("host"), action("guest")).action == "host":
        players[0].score = 3
    else:
        players[1].score = 3
`;

const hostile = "<b>مرحبا</b> 很长很长很长很长很长很长很长的名字";

async function guestAt(http: APIRequestContext, username: string) {
  const remote = new Remote(http);
  await remote.call("user/guest", { username });
  return remote;
}

/** Plays matches in a new room, each won by the side that is named. */
async function play(host: Remote, guest: Remote, ruleId: string, winners: string[]) {
  const { code } = await host.call<Wire["Room"]>("room/create", { ruleId });
  await guest.call("room/join", { code });
  for (const action of winners) {
    await guest.call("room/current/ready", { isReady: true });
    await host.call("room/current/start", {});
    const match = await host.look();
    for (const prompt of match.prompts) await host.answer(match, prompt, { action });
  }
  return code;
}

test("matches add up to a rating, a history and a leaderboard", async ({ visitor, server }) => {
  const { page } = await visitor("Ann", { viewport: { width: 390, height: 844 } });
  const ann = await guestAt(page.request, "Ann");
  await page.goto("/history");
  await expect(page.getByRole("link", { name: "Find a game" })).toBeVisible();

  const draft = await ann.call<Wire["Draft"]>("rules/drafts", { design: rules });
  const { ruleId } = await ann.call<Wire["Publication"]>(`rules/drafts/${draft.id}/publish`, {});
  const bob = await guestAt(await request.newContext({ baseURL: server.url }), "Bob");
  const eve = await guestAt(await request.newContext({ baseURL: server.url }), hostile);
  await page.goto(`/room/${await play(ann, eve, ruleId, ["guest"])}`);
  await expect(page.getByText("Your rating")).toHaveText("Your rating 1421? −79");
  await play(ann, bob, ruleId, ["guest", ...Array(20).fill("host")]);
  await Promise.all([bob.leave(), eve.leave()]);

  await page.goto("/history");
  const career = page.getByRole("article", { name: "Pick a Winner" });
  await expect(career.getByRole("definition")).toHaveText(["22", "91%", "2.82", "20"]);
  await expect(career.getByRole("img", { name: /^Rating from 1500 to/ })).toBeVisible();
  const rows = page.getByRole("main").getByRole("listitem");
  await expect(rows).toHaveCount(20);
  await page.getByRole("button", { name: "Show older matches" }).click();
  await expect(rows).toHaveCount(22);
  await page.getByLabel("Result").selectOption("Lost");
  await expect(rows).toHaveCount(2);
  await page.getByRole("button", { name: hostile }).click();
  await expect(rows).toHaveCount(1);
  await expect(rows.getByRole("img", { name: "down 79 points" })).toBeVisible();
  await expectAccessible(page);
  await rows.getByRole("link", { name: "Replay" }).click();
  await expect(page).toHaveURL(/history\/\w+/);

  await page.emulateMedia({ colorScheme: "dark" });
  await page.goBack();
  await career.getByRole("button", { name: "Leaderboard" }).click();
  const board = page.getByRole("region", { name: "Leaderboard" });
  await expect(board.getByRole("rowheader")).toHaveText(["Ann", "Bob", hostile]);
  await expect(board.getByRole("row").last()).toContainText("1579?");
  await expectAccessible(page);
});
