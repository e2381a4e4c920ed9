import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { expectAccessible } from "./accessible";
import { test as base, phone, serverFixture } from "./fixtures";
import type { Player } from "./player";
import { binary } from "./server";

/** A world whose newcomers have stones and trained troops, and whose first month outlasts any test. */
const test = base.extend({
  server: serverFixture("--world", join(import.meta.dirname, "games/rich-world.json")),
});

/** Names in sentences are set off by invisible marks, which this lets a pattern skip. */
const sentence = (text: string) => new RegExp(text.replaceAll(" ", "\\W+"));

const tab = (player: Player, name: string) =>
  player.page.getByRole("navigation").last().getByRole("link", { name }).click();
const stones = (player: Player) => player.page.locator(".world-banner dd").first();
const log = (player: Player) => player.page.getByRole("log");

async function enter(player: Player) {
  await player.page.goto("/world");
  await player.page.getByLabel("Your character's name").fill(player.name);
  await player.button("Enter the world").click();
  await expect(player.heading(player.name)).toBeVisible();
}

test("two players chat, duel, trade, found a sect and take a city", async ({ visitor }) => {
  const [ann, bo] = [await visitor("Ann"), await visitor("<img src=x onerror=alert(1)>", phone)];
  await Promise.all([enter(ann), enter(bo)]);

  await test.step("chat, in which hostile text stays text", async () => {
    const hostile = "<script>alert(1)</script> {{name}} $t(world.map)";
    await tab(bo, "Chat");
    await bo.say(hostile);
    await expect(ann.chat).toHaveText([`${bo.name} ${hostile}`]);
    await log(ann).getByRole("button", { name: bo.name }).click();
    await ann.button("Write privately").click();
    await ann.say("Just between us");
    await bo.button("Private (Unread)").click();
    await bo.page.getByRole("button", { name: "Just between us" }).click();
    await expect(bo.chat).toHaveText(["Ann Just between us"]);
    await expect(bo.button("Private")).toBeVisible();
    await ann.button("World").click();
    await expect(ann.chat).toHaveCount(1);
  });

  await test.step("duel", async () => {
    await tab(ann, "Duels");
    await ann.button(`Challenge: ${bo.name}`).click();
    await expect(ann.button(`Challenge: ${bo.name}`)).toHaveAccessibleDescription(/Awaiting an answer/);
    await bo.button("Decline").click();
    await expect(ann.page.getByRole("status").filter({ hasText: "did not take up" })).toBeVisible();
    await ann.button(`Challenge: ${bo.name}`).click();
    await bo.button("Accept").click();
    // Equals fall together in the fourth round, and a tie goes to the defender.
    await expect(bo.page.getByRole("row").last()).toHaveText(/4-25 +0 left-25 +0 left/);
    await expect(stones(bo)).toHaveText("2,100");
    await expectAccessible(bo.page);
    await expect(ann.page.getByRole("status").filter({ hasText: "You lost to" })).toContainText(bo.name);
    await expect(ann.page.getByText("did not take up")).toBeHidden();
    await ann.button("Use: Healing pill").click();
    await expect(ann.page.getByRole("meter", { name: "Health" })).toHaveAttribute("value", "51");
  });

  await test.step("trade", async () => {
    await Promise.all([tab(ann, "Market"), tab(bo, "Market")]);
    await ann.page.getByLabel("Item").selectOption("healing_pill");
    await ann.page.getByLabel("Quantity").fill("9");
    await ann.page.getByLabel("Price for all").fill("500");
    await expect(ann.button("Put up for sale")).toHaveAccessibleDescription(/×475, after a fee of 25/);
    await ann.button("Put up for sale").click();
    expect(await bo.confirming(() => bo.button("Buy: Healing pill ×9").click())).toMatch(/×9 for .*×500/);
    await expect(stones(bo)).toHaveText("1,600");
    await expect(stones(ann)).toHaveText("2,475");
  });

  await test.step("sect", async () => {
    await Promise.all([tab(ann, "Sect"), tab(bo, "Sect")]);
    await ann.page.getByLabel("Name of the sect").fill("<b>Pine</b>");
    await ann.button("Found the sect").click();
    await bo.button("Ask to join: <b>Pine</b>").click();
    await ann.button(`Admit: ${bo.name}`).click();
    await expect(bo.region("Members").getByRole("listitem")).toHaveCount(2);
    await expect(ann.button("Disband the sect")).toHaveAccessibleDescription("The leader is the last to leave.");
    await expectAccessible(ann.page);
  });

  await test.step("city", async () => {
    await Promise.all([tab(ann, "Map"), tab(bo, "Map")]);
    await bo.button("Bamboo Hollow").click();
    await bo.region("Bamboo Hollow").getByRole("button", { name: "Lay siege" }).click();
    await bo.button("Do it now").click();
    await expect(bo.page.getByRole("heading", { name: "took Bamboo Hollow" })).toContainText(bo.name);
    await expect(bo.page.getByRole("row").last()).toContainText(/ 0 left$/);
    await expect(ann.page.getByRole("button", { name: sentence("Bamboo Hollow Held by <b>Pine") })).toBeVisible();
    await expect(log(ann).getByRole("link", { name: "took Bamboo Hollow" })).toContainText(bo.name);
    await expectAccessible(ann.page);
  });

  for (const { page } of [ann, bo]) await expect(page.locator("main :is(img, script, b)")).toHaveCount(0);
});

test("a newcomer is told what to do next and why a button is unavailable, in either language", async ({ visitor }) => {
  const cy = await visitor("Cy", { ...phone, colorScheme: "dark" });
  await enter(cy);
  await expect(cy.button("Break through")).toBeDisabled();
  await expect(cy.button("Break through")).toHaveAccessibleDescription("Cultivate to level 10 first. You are at 1.");

  await cy.button("Use: Ancient scroll").click();
  await expect(cy.button("Break through")).toHaveAccessibleDescription(/You are at 4/);

  await cy.region("What next?").getByRole("button", { name: "Start cultivating" }).click();
  await cy.page.keyboard.press("Enter");
  await expect(cy.button("Stop and collect")).toBeFocused();
  await cy.button("Explore").click();
  await expect(cy.button("Explore")).toHaveAccessibleDescription(/You can set out again in/);
  await expectAccessible(cy.page);

  await tab(cy, "Map");
  const farm = cy.page.getByRole("button", { name: /^Farm/ });
  await farm.click();
  await cy.button("Do it now").click();
  await expect(cy.page.getByRole("dialog")).toContainText(/Agriculture\s\+\d+/);
  await cy.button("Carry on").click();
  await farm.click();
  await expect(cy.button("Do it now")).toHaveAccessibleDescription(/You have acted this month/);
  await cy.page.getByLabel("for this many months").fill("3");
  await cy.button("Reserve").click();
  await cy.button("Cancel: Farm").first().click();
  await expect(cy.region("Reserved actions").getByRole("listitem")).toHaveText([/month 2/, /month 3/]);

  await cy.button("中文").click();
  await expect(cy.region("桃花渡").getByRole("button", { name: "开垦" })).toBeVisible();
  await expect(cy.page.getByRole("button", { name: "练兵" }).first()).toContainText("部队已经练到极致了");
});

test("a guest who signs in chooses a character, and an administrator gives notice", async ({ visitor, server }) => {
  const account = { username: "Di", email: "di@example.com", password: "a long password" };
  const [owner, guest] = [await visitor("Elder"), await visitor("Novice")];
  await expect(await owner.page.request.post("/api/user/register", { data: account })).toBeOK();
  await expect(await owner.page.request.post("/api/user/login", { data: account })).toBeOK();
  await owner.page.request.post("/api/world/player/create", { data: { name: owner.name } });
  execFileSync(binary, ["user", "set-role", account.username, "admin", "--data", server.data]);
  await enter(guest);

  await guest.page.request.post("/api/user/login", { data: account });
  await guest.page.reload();
  await expect(guest.region("Elder")).toBeVisible();
  expect(await guest.confirming(() => guest.button("Keep this one: Novice").click())).toMatch(
    sentence("give up Elder"),
  );

  await guest.link("Notices").click();
  await guest.page.getByLabel("Title").fill("Closing at <i>noon</i>");
  await guest.page.getByLabel("Text").fill("Back by one.");
  await guest.button("Send to everyone").click();
  await expect(guest.page.getByRole("status")).toContainText("Closing at <i>noon</i>");
  await guest.button("Dismiss").click();
  await expect(guest.page.getByRole("status")).toHaveCount(0);
});
