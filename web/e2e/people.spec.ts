import { expect } from "@playwright/test";
import { test } from "./fixtures";
import { market } from "./server";

test("table: a guest signs up, out and in again, and keeps their games", async ({ guest }) => {
  const ann = await guest("Annika");
  await ann.own(market);
  await ann.link("Annika").click();
  await ann.region("Sign up").getByLabel("E-mail address").fill("annika@example.org");
  await ann.region("Sign up").getByLabel("Password").fill("correct horse");
  await ann.button("Sign up").click();
  await expect(ann.heading("Market")).toBeVisible();

  await ann.link("Annika").click();
  await ann.button("Sign out").click();
  await ann.link("Sign in").click();
  await ann.region("Sign in").getByLabel("Name or e-mail address").fill("Annika");
  await ann.region("Sign in").getByLabel("Password").fill("wrong horse");
  await ann.button("Sign in").click();
  await expect(ann.alert).toHaveText("The name or the password is wrong.");
  await ann.region("Sign in").getByLabel("Password").fill("correct horse");
  await ann.button("Sign in").click();
  await expect(ann.heading("Market")).toBeVisible();
});

test("table: a room is found by its code, asks for its password and passes to the next host", async ({ guest }) => {
  const [ann, bo] = [await guest("Ann"), await guest("Bo")];
  await ann.chooseHearts();
  const link = await ann.openRoom({ password: "sesame" });

  await bo.page.getByLabel("Room code").fill("000000");
  await bo.button("Find the room").click();
  await expect(bo.alert).toHaveText("There is no room with that code.");
  await bo.page.getByLabel("Room code").fill(link.slice(-6).toLowerCase());
  await bo.button("Find the room").click();
  await bo.page.getByLabel("Room password").fill("barley");
  await bo.button("Join").click();
  await expect(bo.alert).toHaveText("The room's password is wrong.");
  await bo.page.getByLabel("Room password").fill("sesame");
  await bo.button("Join").click();

  await expect(ann.region("Players")).toContainText("Waiting for 2 more players.");
  await expect(ann.button("Start")).toBeDisabled();
  await ann.button("Leave the room").click();
  await expect(ann.heading("Choose a game")).toBeVisible();
  await expect(bo.seats).toHaveText(["Bo (you) Host", "Free seat", "Free seat", "Free seat"]);
});

test("table: leaving ends the match, and the others are told who left", async ({ guest, visitor }) => {
  const [ann, bo] = [await guest("Ann"), await visitor("Bo")];
  await ann.own(market);
  await ann.host([bo]);
  await expect(bo.hand).toHaveCount(3);
  expect(await bo.confirming(() => bo.button("Leave the room").click())).toContain("ends your match for everyone");
  await expect(ann.result).toContainText("Bo left the match.");
  await ann.button("To the lobby").click();
  await expect(ann.page.getByLabel("Link to this room")).toBeVisible();
});

test("table: markup and placeholders in names and rules stay text", async ({ guest, visitor }) => {
  const markup = "<img src=x onerror=alert(1)>";
  const [ann, bo] = [await guest(markup), await visitor("{{names}} $t(app.loading)")];
  const text = `game("<h1>G</h1>", players = 2, description = "<b>bold</b>")
Rank = enum("<i>A</i>", "<i>B</i>")
deck = zone(cards(rank = Rank), seen_by = NOBODY)
player(hand = zone(seen_by = OWNER))
def main():
    deal(deck, 1)
    ask_card(players[1], players[1].hand, "<u>{{count}}</u> for {who}", who = players[0])
    win(players[0])
`;
  await ann.publish({ name: "markup.star", text });
  await expect(ann.page.getByText("<b>bold</b>")).toBeVisible();
  await ann.host([bo]);

  await expect(bo.heading("<h1>G</h1>")).toBeVisible();
  await expect(bo.heading(markup)).toBeVisible();
  await expect(bo.heading(`<u>{{count}}</u> for ${markup}`)).toBeVisible();
  await expect(bo.hand).toHaveText("<i>B</i>");
  await expect(ann.page.getByRole("status")).toContainText(bo.name);
  await bo.play();
  await expect(bo.result.getByRole("heading")).toContainText(markup);
  await expect(bo.page.locator('img[src="x"]')).toHaveCount(0);
});

test("table: a Chinese browser is answered in Chinese, until its user chooses English", async ({ visitor }) => {
  const li = await visitor("小李", { locale: "zh-CN" });
  await li.page.goto("/room/000000");
  await expect(li.heading("没有这个房间号。")).toBeVisible();
  await li.link("游戏").click();
  await li.heading("红心大战").click();
  await expect(li.page.getByRole("group")).toContainText("本桌规则");

  await li.button("English").click();
  await li.page.reload();
  await expect(li.heading("House rules")).toBeVisible();
  await expect(li.page.locator("html")).toHaveAttribute("lang", "en");
});
