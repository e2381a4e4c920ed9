import { expect } from "@playwright/test";
import { phone, test } from "./fixtures";
import { hurry } from "./server";

test("table: a newcomer plays bots to the end without typing, and takes a name afterwards", async ({ visitor }) => {
  const ann = await visitor("Ann", phone);
  await ann.page.goto("/");
  await ann.playNow("Kuhn Poker");
  await expect(ann.region("Bot #1").getByRole("img", { name: "Bot" })).toBeVisible();
  // A bet leaves the bot the last word, and a call is the last word.
  await ann.prompt.getByRole("button", { name: /Bet|Call/ }).click();
  await expect(ann.result.getByRole("row", { name: "(you)" })).toContainText(/Guest \d{4}/);
  await expect(ann.result.getByRole("row", { name: "Bot #1" })).toContainText("Medium");

  await ann.button("To the lobby").click();
  await ann.button("中文").click();
  await expect(ann.page.getByRole("listitem").filter({ hasText: "机器人1" })).toContainText("中等");

  await ann.page.getByRole("link", { name: "Guest" }).click();
  await ann.page.getByLabel("昵称").fill("Ann");
  await ann.button("改名").click();
  await expect(ann.link("Ann")).toBeVisible();
});

test("table: play now takes the game page's settings, and asks before it ends a match", async ({ guest }) => {
  const ann = await guest("Ann");
  await ann.heading("Oh Hell").click();
  await ann.page.getByLabel("Number of players").selectOption("5");
  await ann.page.getByLabel("Bot strength").selectOption("Easy");
  await ann.button("Play now").click();
  await expect(ann.region("Bot #4")).toBeVisible();
  await expect(ann.prompt.getByRole("heading")).toHaveText(/^How many tricks will you take, out of \d+\?$/);

  await ann.page.goto("/");
  await ann.publish({ name: "solo.star", text: 'game("Solo", players = 1)\ndef main():\n    win([])\n' });
  expect(await ann.confirming(() => ann.button("Play now").click())).toBe("Leaving ends your match. Leave?");
  await expect(ann.result.getByRole("heading")).toHaveText("The match is over");

  await ann.page.goto("/");
  await ann.publish({
    name: "tally.star",
    text: 'game("Tally", players = 1)\nplayer(score = 0)\ndef main():\n    players[0].score = 7\n',
  });
  await ann.button("Play now").click();
  await expect(ann.result.getByRole("heading")).toHaveText("Final score: 7");
});

test("table: the host adds bots, fills the room with them and makes way for a friend", async ({ guest, visitor }) => {
  const [ann, bo] = [await guest("Ann"), await visitor("Bo")];
  await ann.chooseHearts();
  const link = await ann.openRoom();
  await ann.page.getByLabel("Bot strength").selectOption("Hard");
  await ann.button("Add a bot").click();
  await ann.page.getByLabel("Bot strength").selectOption("Easy");
  await ann.button("Fill with bots").click();
  await expect(ann.button("Start")).toBeEnabled();
  await ann.button("Remove Bot #2").click();
  await expect(ann.button("Start")).toBeDisabled();

  await bo.join(link);
  await expect(bo.seats).toHaveText(["Ann Host⋯", "Bot #1 Hard", "Bot #3 Easy", "Bo (you) Ready"]);
  await ann.button("Start").click();
  await expect(bo.moves.filter({ hasText: /Bot #.*in secret/ })).toHaveCount(2);
});

test("table: a bot takes over from a player who is slow or leaves, until they are back", async ({ guest, visitor }) => {
  const [ann, bo] = [await guest("Ann"), await visitor("Bo")];
  await ann.own(hurry);
  await ann.host([bo], { takeover: true });
  await ann.submit("Go");
  await expect(ann.region("Bo")).toContainText("Bot playing");
  await expect(ann.moves).toHaveText([
    "Bo Walk By a bot",
    "Bo Run Out of time",
    "Bo Run Out of time",
    "Ann Go",
    "The match began.",
  ]);
  await expect(bo.page.getByRole("status")).toContainText("a bot is playing for you");
  await bo.button("I'm back").click();
  await expect(ann.region("Bo")).not.toContainText("Bot playing");
  await ann.submit("Wave");
  await expect(bo.heading("Walk lap 2")).toBeVisible();

  expect(await bo.confirming(() => bo.button("Leave the room").click())).toContain("A bot will play for you");
  await expect(ann.region("Bo")).toContainText("Bot playing");
  await expect(ann.prompt).toBeVisible();
  await bo.link("Go back to it").click();
  await expect(bo.page.getByRole("list", { name: "Settings" })).toContainText("A bot takes over");
  await bo.button("I'm back").click();
  await expect(ann.region("Bo")).not.toContainText("Bot playing");
  await ann.submit("Wave");
  await bo.submit("Walk");
  await expect(ann.moves.first()).toHaveText("Bo Walk");
});
