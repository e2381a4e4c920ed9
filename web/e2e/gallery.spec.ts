import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { expect, type Page } from "@playwright/test";
import type { Wire } from "../src/api/client";
import { violations } from "./accessible";
import { test as base, phone, serverFixture } from "./fixtures";
import type { Player } from "./player";
import { Remote } from "./remote";
import { binary } from "./server";
import { Studio } from "./studio";

// These tests list games and ban people, which no other test should come upon.
const test = base.extend<{ admin: Player }>({
  server: serverFixture(),
  admin: async ({ visitor, server }, use, { line }) => {
    const admin = await visitor(`Root${line}`);
    await signUp(admin);
    execFileSync(binary, ["user", "set-role", admin.name, "admin", "--data", server.data]);
    await use(admin);
  },
});

const password = "correct horse";
const rules = 'game("Brief", players = 2)\ndef main():\n    ask(players[0], "Say it", action("go"))\n';

async function signUp({ page, name }: Player) {
  const email = `${crypto.randomUUID()}@example.org`;
  await new Remote(page.request).call("user/register", { username: name, email, password });
}

/** Publishes a game for everyone, and gives the path of its page. */
async function exhibit({ page }: Player, about: Partial<Wire["DraftForm"]>) {
  const remote = new Remote(page.request);
  const { id } = await remote.call<Wire["Draft"]>("rules/drafts", { design: rules, ...about });
  return `/games/${(await remote.call<Wire["Publication"]>(`rules/drafts/${id}/submit-review`, {})).ruleId}`;
}

function item({ page }: Player, name: string) {
  return page.getByRole("listitem", { name, exact: true });
}

function overflow(page: Page) {
  return page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth);
}

test("gallery: a stranger searches and reads, and becomes a guest only by playing", async ({ visitor }) => {
  const ann = await visitor("Ann");
  const { page } = ann;
  await page.goto("/");
  await page.getByRole("searchbox").fill("地主");
  await expect(page.getByRole("listitem")).toHaveText([/Dou Dizhu/]);
  await ann.link("How to play").click();
  await expect(page).toHaveTitle(/Dou Dizhu/);
  await expect(page.getByRole("main")).toBeFocused();
  await expect(page.locator("#how-to-play")).toContainText("landlord");
  await page.goBack();
  await expect(page.getByRole("searchbox")).toHaveValue("地主");
  expect(await page.context().cookies()).toEqual([]);

  await ann.playNow("Dou Dizhu");
  await expect(page).toHaveURL(/\/room\/\w{6}$/);
  expect(await new Remote(page.request).call("user/current")).toMatchObject({ guest: true });
});

test("gallery: a long list grows by a page at a time", async ({ guest }) => {
  const ann = await guest("Ann");
  for (let n = 0; n < 26; n++) await exhibit(ann, { name: `Paged ${n}` });
  await ann.page.goto("/?q=paged");
  await expect(ann.page.getByRole("listitem")).toHaveCount(24);
  await ann.button("Show more").click();
  await expect(ann.page.getByRole("listitem")).toHaveCount(26);
  await expect(ann.button("Show more")).toBeHidden();
});

test("gallery: a fork is downloaded, replaced, listed with a cover, and unlisted again", async ({ visitor }) => {
  const [ann, bo] = [await visitor("Ann"), await visitor("Bo")];
  await ann.page.goto("/games/tic-tac-toe");
  await ann.button("Fork this game").click();
  await ann.page.getByLabel("Name of the game").fill("Noughts");
  await ann.page.getByRole("radio", { name: "As text" }).check();
  await ann.button("Make my copy").click();
  const studio = new Studio(ann);
  await ann.button("Files").click();
  const { name, text } = await studio.download("Rule text (.star)");
  expect(name).toBe("Noughts.star");
  expect(text).toBe(await readFile(new URL("../../games/tic-tac-toe/tic-tac-toe.star", import.meta.url), "utf8"));

  await studio.chooseFile({ name, text: text.replaceAll("Make a line of three.", "Three in a row.") });
  await ann.button("Publish").click();
  const buffer = await ann.page.screenshot({ clip: { x: 0, y: 0, width: 160, height: 100 } });
  await ann.page.getByLabel("Cover picture").setInputFiles({ name: "cover.png", mimeType: "image/png", buffer });
  await ann.page.getByLabel("Who can open rooms").selectOption("Everyone on this server");
  await studio.dialog.getByRole("button", { name: "Publish" }).click();
  await ann.link("Play it").click();
  await expect(ann.page.locator("#how-to-play").getByRole("heading", { name: "House rules" })).toBeVisible();
  await bo.page.goto("/?q=noughts");
  await expect(item(bo, "Noughts")).toContainText("Three in a row.");
  await expect(item(bo, "Noughts").locator("img")).toHaveJSProperty("naturalWidth", 160);

  await ann.link("Edit in the studio").click();
  await studio.submit({ listed: false });
  await expect(studio.dialog.getByRole("status")).toHaveText("Version 2 is published.");
  await bo.page.reload();
  await expect(bo.page.getByText("No listed game matches that.")).toBeVisible();
});

test("gallery: hostile-looking words appear as typed, also to the administrator", async ({ visitor, admin }) => {
  const name = `<img src=x onerror=alert(1)> {{count}} $t(app.you) ${"很长的名字".repeat(9)}`;
  const description = `<script>alert(1)</script> **bold** [link](javascript:alert(1)) &amp; ${"مرحبا".repeat(40)}`;
  const [author, reader] = [await visitor("<b>Al</b> $t(app.you) {{name}}"), await visitor("Bo", phone)];
  await signUp(author);
  const path = await exhibit(author, { name, description, introduction: description });

  await reader.page.goto("/?q=onerror");
  await expect(item(reader, name)).toContainText(description);
  expect(await overflow(reader.page)).toBe(0);
  await reader.heading(name).click();
  await expect(reader.page.locator("#how-to-play p")).toHaveText(description);
  expect(await reader.page.title()).toContain(name);
  expect(await overflow(reader.page)).toBe(0);
  await reader.page.getByRole("link", { name: author.name }).click();
  await expect(reader.page.getByRole("heading", { level: 1 })).toContainText(author.name);

  await admin.page.goto("/account");
  await admin.link("Administration").click();
  await admin.page.getByRole("searchbox").fill("onerror");
  await item(admin, name).getByRole("button", { name: "Unlist" }).click();
  await expect(admin.page.getByRole("dialog")).toContainText(name);
  await admin.page.getByLabel("Reason").fill("<i>Rude</i>");
  await admin.page.keyboard.press("Enter");
  await expect(item(admin, name).getByRole("button", { name: "List again" })).toBeFocused();
  await reader.page.goto(path);
  await expect(reader.heading("There is no such game.")).toBeVisible();
  await author.page.goto(path);
  await expect(author.page.getByText("<i>Rude</i>")).toBeVisible();
  await author.page.goto("/admin");
  await expect(author.heading("This page is for administrators.")).toBeVisible();

  await item(admin, name).getByRole("link", { name: author.name }).click();
  await item(admin, author.name).getByRole("button", { name: "Ban" }).click();
  await admin.page.getByLabel("Reason").fill("<i>Still</i> $& rude");
  await admin.page.keyboard.press("Enter");
  await expect(admin.button("Lift the ban")).toBeVisible();
  await author.page.goto("/account");
  await author.region("Sign in").getByLabel("Name or e-mail address").fill(author.name);
  await author.region("Sign in").getByLabel("Password").fill(password);
  await author.button("Sign in").click();
  await expect(author.alert).toHaveText("This account is banned. <i>Still</i> $& rude");
});

test("shell: the theme follows the system until one is chosen, which then needs no script of the app's", async ({
  visitor,
}) => {
  const { page, button } = await visitor("Ann", { colorScheme: "dark" });
  const [root, light, dark] = [page.locator("html"), "rgb(246, 244, 238)", "rgb(18, 23, 20)"];
  await page.goto("/account");
  await expect(root).toHaveCSS("background-color", dark);
  await page.emulateMedia({ colorScheme: "light" });
  await expect(root).toHaveCSS("background-color", light);
  await button("Dark theme").click();
  await page.route("**/assets/*.js", (route) => route.abort());
  await page.reload();
  await expect(root).toHaveCSS("background-color", dark);
});

test("shell: the keyboard can skip the header, and a page that fails to load says so", async ({ visitor }) => {
  const { page, link, heading, button } = await visitor("Ann");
  await page.goto("/games/hearts");
  await heading("Hearts").waitFor();
  await page.keyboard.press("Tab");
  await expect(link("Skip to the content")).toBeInViewport();
  await page.keyboard.press("Enter");
  await expect(page.getByRole("main")).toBeFocused();
  await expect(heading("Hearts")).toBeVisible();

  await page.route("**/assets/AccountPage-*", (route) => route.abort(), { times: 1 });
  await link("Sign in").click();
  await expect(heading("This page could not be shown")).toBeVisible();
  await link("Games").click();
  await expect(heading("Choose a game")).toBeVisible();
  await link("Sign in").click();
  await button("Reload").click();
  await expect(heading("Account")).toBeVisible();
});

/** Checks what is on the page in both themes and both languages, and leaves it in English. */
async function audit(page: Page) {
  for (const other of ["中文", "English"]) {
    for (const colorScheme of ["light", "dark"] as const) {
      await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
      // A theme changes nothing but colours.
      const found = await violations(
        page,
        colorScheme === "dark" ? ["color-contrast", "link-in-text-block"] : undefined,
      );
      expect.soft(found, `${page.url()}, ${colorScheme}, before ${other}`).toEqual([]);
    }
    await page.getByText(other, { exact: true }).dispatchEvent("click"); // which a dialog does not stop
  }
}

test("gallery: axe finds nothing on any page, in either theme or language", async ({ visitor, admin }) => {
  const stranger = await visitor("Ann", phone);
  await exhibit(admin, { name: "Audited for Hearts", introduction: "Say it." });
  await new Remote(admin.page.request).call("room/quick-match", { ruleId: "hearts" });
  const fork = await new Remote(admin.page.request).call<Wire["Draft"]>("rules/published/hearts/fork", {});
  const { ownerId } = fork;
  const visits: [Player, path: string, awaited: string, opens?: string][] = [
    [stranger, "/?q=hearts", "Audited"],
    [stranger, "/account", "Sign up"],
    [stranger, "/studio", "Trick game"],
    [stranger, "/nowhere", "no such page"],
    [stranger, `/authors/${ownerId}`, "Audited"],
    [admin, "/games/kuhn-poker", "How to play"],
    [admin, "/studio", "Your drafts"],
    [admin, "/admin/accounts?q=root", "Administrator"],
    [admin, "/admin?q=audited", "Audited"],
    [admin, "/admin?q=audited", "Audited", "Unlist"],
  ];
  for (const [{ page }, path, awaited, opens] of visits) {
    await page.goto(path);
    await page.getByRole("main").getByText(awaited).first().waitFor();
    if (opens) await page.getByText(opens, { exact: true }).click();
    await audit(page);
    expect(await overflow(page), path).toBe(0);
  }
});
