import { expect } from "@playwright/test";
import { test } from "./fixtures";
import { Player } from "./player";
import { Studio } from "./studio";

const brief = { name: "brief.star", text: 'game("Brief", players = 2)\ndef main():\n    win(players[0])\n' };
const draftRoute = /\/api\/rules\/drafts\/\w+$/;

async function opened(who: Player) {
  const studio = new Studio(who);
  await studio.import(brief);
  return studio;
}

async function anotherTab({ page }: Studio, url = page.url()) {
  const who = new Player("Ann", await page.context().newPage());
  await who.page.goto(url);
  const studio = new Studio(who);
  await studio.text.waitFor();
  return { who, studio };
}

test("studio: an edit outlives a reload, and a tab that is closed with no connection", async ({ visitor }) => {
  const ann = await visitor("Ann");
  const studio = await opened(ann);
  await studio.append("# one\n");
  await ann.page.reload();
  await expect(studio.text).toContainText("# one");
  expect(await studio.source()).toBe(`${brief.text}# one\n`);

  const url = ann.page.url();
  await ann.page.context().setOffline(true);
  await studio.append("# two\n");
  await studio.name.fill("Renamed");
  await expect(ann.alert).toContainText("your edits are kept in this browser");
  expect((await studio.download("Download my work")).text).toContain("# two");
  await studio.expectAccessible();
  await ann.page.close();
  await ann.page.context().setOffline(false);

  const later = await anotherTab(studio, url);
  expect(await later.studio.source()).toBe(`${brief.text}# one\n# two\n`);
  await later.who.link("All drafts").click();
  await expect(later.who.link("Renamed")).toBeVisible();
});

test("studio: saving goes on by itself after a restart, and a lost reply is no conflict", async ({
  visitor,
  server,
}) => {
  const ann = await visitor("Ann");
  const studio = await opened(ann);
  await studio.text.waitFor();
  await server.kill();
  try {
    await studio.append("# down\n");
    await expect(studio.saveState).toHaveText("Offline");
  } finally {
    await server.run();
  }
  expect(await studio.source()).toContain("# down");

  await ann.page.route(draftRoute, (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await studio.append("# unanswered\n");
  await expect(studio.saveState).toHaveText("Offline");
  await studio.append("# after\n");
  expect(await studio.source()).toBe(`${brief.text}# down\n# unanswered\n# after\n`);
});

test("studio: two tabs get a conflict, and the work that is not chosen can be restored", async ({ visitor }) => {
  const ann = await visitor("Ann");
  const first = await opened(ann);
  const { who, studio: second } = await anotherTab(first);
  await first.append("# first\n");
  await first.saved();
  await second.append("# second\n");
  await expect(second.dialog.getByRole("figure")).toHaveText([/this tab# second/, /other version# first/]);
  await who.page.keyboard.type("  \n"); // as from someone who has not looked up yet
  await second.expectAccessible();
  await who.page.reload();
  expect(await first.source()).toBe(`${brief.text}# first\n`);
  await who.button("Keep this tab’s version").click();
  expect(await second.source()).toBe(`${brief.text}# second\n`);

  await first.append("# first again\n");
  await ann.button("Use the other version").click();
  await expect(first.text).toContainText("# second");
  expect(await first.source()).toBe(`${brief.text}# second\n`);
  // The draft is as the second tab left it, so that tab has nothing to choose.
  await second.append("# on\n");
  expect(await second.source()).toBe(`${brief.text}# second\n# on\n`);

  await who.button("Revisions").click();
  await second.dialog.getByRole("radio", { name: "Set aside in a conflict" }).first().check();
  await expect(second.dialog.getByRole("figure", { name: "Comes back" })).toContainText("# first again");
  await second.expectAccessible();
  await who.button("Restore this version").click();
  await expect(second.dialog).toBeHidden();
  expect(await second.source()).toBe(`${brief.text}# first\n# first again\n`);
  await who.button("Revisions").click();
  await expect(second.dialog.getByRole("radio", { name: "Before a restore" })).toBeChecked();
  await expect(second.dialog.getByRole("figure", { name: "Comes back" })).toContainText("# on");
});

test("studio: edits of a draft that was deleted elsewhere can still be taken away", async ({ visitor }) => {
  const ann = await visitor("Ann");
  const studio = await opened(ann);
  await ann.page.request.delete(`/api/rules/drafts/${studio.draftId}`);
  await studio.append("# late\n");
  await expect(ann.alert).toContainText("Your edits are not saved: There is no such draft.");
  expect((await studio.download("Download my work")).text).toContain("# late");
  await ann.page.reload();
  await expect(ann.heading("You have no such draft.")).toBeVisible();
});
