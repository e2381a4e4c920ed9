import { expect } from "@playwright/test";
import { expectAccessible } from "./accessible";
import { phone, test } from "./fixtures";
import type { Player } from "./player";

/** Has a page count the clicks on it, across loads, and gives the function that reads the count. */
async function countClicks({ page }: Player) {
  await page.addInitScript(() =>
    addEventListener(
      "click",
      () => sessionStorage.setItem("clicks", `${Number(sessionStorage.clicks ?? 0) + 1}`),
      true,
    ),
  );
  return () => page.evaluate(() => Number(sessionStorage.clicks));
}

async function openRoom(host: Player, game: string) {
  await host.choose(game, "Play with friends");
  return host.page.getByLabel("Link to this room").inputValue();
}

test("room: a stranger is at a table with bots in one click", async ({ visitor }) => {
  const ann = await visitor("Ann");
  const clicks = await countClicks(ann);
  await ann.page.goto("/");
  await ann.playNow("Hearts");
  await expect(ann.prompt).toBeVisible();
  await expect(ann.region("Bot #3")).toBeVisible();
  expect(await clicks()).toBe(1);
});

test("room: a friend is in and ready in two clicks, and a rematch takes one each", async ({ guest, visitor }) => {
  const [ann, bo] = [await guest("Ann"), await visitor("Bo", { ...phone, colorScheme: "dark" })];
  const link = await openRoom(ann, "Kuhn Poker");
  await expect(ann.page.getByRole("img", { name: "QR code of the link" })).toBeVisible();
  const clicks = await countClicks(bo);
  await bo.page.goto(link);
  await bo.page.getByLabel("Nickname").click();
  await bo.page.keyboard.type(bo.name);
  await expectAccessible(bo.page);
  await bo.button("Join").click();
  await expect(bo.seats.last()).toHaveText("Bo (you) Ready");
  expect(await clicks()).toBe(2);

  await ann.page.getByLabel("Time for a move").selectOption("120");
  await expect(bo.region("Settings")).toContainText("120 seconds");
  await expect(ann.button("Start")).toBeDisabled();
  await expectAccessible(ann.page);
  await bo.button("I am ready").click();
  await ann.button("Start").click();
  await ann.button("Bet").click();
  await bo.button("Fold").click();
  await expect(ann.result.getByRole("heading").first()).toHaveText("You win!");
  await expect(ann.result).toContainText(/rating/i);

  await bo.button("Rematch").click();
  const agreement = ann.result.getByRole("list", { name: "Who wants a rematch" }).getByRole("listitem");
  await expect(agreement).toHaveText(["Ann (you) Not yet", "Bo Agreed"]);
  await expectAccessible(ann.page);
  await ann.button("Rematch").click();
  await expect(ann.prompt).toBeVisible();
  await expect(bo.result).toBeHidden();
});

test("room: chat stays text and comes once, and a nuisance is muted, silenced and removed", async ({
  guest,
  visitor,
}) => {
  const [ann, bo] = [await guest("Ann"), await visitor("Bo")];
  const link = await openRoom(ann, "Hearts");
  await bo.join(link);
  const markup = "<img src=x onerror=alert(1)> {{name}} $t(chat.send)";
  await bo.page.route("**/room/chat", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await bo.say(markup);
  await bo.say("مرحبا");
  for (const { chat } of [ann, bo]) await expect(chat).toHaveText([`Bo ${markup}`, "Bo مرحبا"]);

  await ann.button("Options for Bo").click();
  await ann.page.getByLabel("Mute").check();
  await ann.page.reload();
  await expect(ann.page.getByText("Nothing has been said yet.")).toBeVisible();
  await ann.button("Options for Bo").click();
  await ann.page.getByLabel("Mute").uncheck();
  await ann.page.getByLabel("Silence in this room").check();
  await expect(bo.region("Chat")).toContainText("The host has silenced you");
  await ann.button("Remove from the room").click();
  await expect(ann.chat).toHaveCount(2);
  await expect(bo.heading("The host has removed you from this room.")).toBeVisible();
  await bo.page.goto(link);
  await expect(bo.heading("The host has removed you from this room.")).toBeVisible();
});

test("room: strangers meet by quick match, and another watches until the host forbids it", async ({
  guest,
  visitor,
}) => {
  const [ann, bo, eve] = [await guest("Quinn"), await visitor("Bo"), await visitor("Eve")];
  await ann.choose("Hearts", "Quick match");
  await ann.page.getByLabel("Allow spectators").check();
  await bo.page.goto("/");
  await bo.choose("Hearts", "Quick match");
  await expect(bo.seats.first()).toContainText("Quinn Host");
  await bo.button("Fill with bots and start").click();
  await expect(ann.hand).toHaveCount(13);

  await eve.page.goto("/");
  await eve.region("Open rooms").getByRole("listitem").filter({ hasText: "Quinn" }).getByRole("link").click();
  await eve.button("Watch").click();
  await expect(eve.region("Quinn")).toBeVisible();
  await expect(eve.region("Chat")).toHaveCount(0);
  await ann.play(3, "Give");
  await expect(eve.moves.first()).toContainText("Quinn");
  await ann.say("Good luck");
  await expect(bo.chat).toHaveText(["Quinn Good luck"]);

  await ann.button("Room · 1 watching").click();
  await ann.page.getByLabel("Allow spectators").uncheck();
  await expect(eve.alert).toHaveText("The host no longer allows spectators.");
  await expect(eve.region("Quinn")).toBeHidden();
});
