import { expect } from "@playwright/test";
import { test, wildCard } from "./fixtures";
import type { Player } from "./player";
import { asked, playTurns } from "./seat";
import { fair, market } from "./server";
import { screens } from "./tables";

/** The scores that a page shows, in the order of the players' names, which is that of their seats. */
async function scores(player: Player) {
  await expect(player.result).toBeVisible();
  const rows = await player.result.locator("tbody tr").all();
  const cells = await Promise.all(rows.map((row) => row.getByRole("cell").allTextContents()));
  return cells.toSorted(([, a = ""], [, b = ""]) => a.localeCompare(b)).map(([, , score = "0"]) => Number(score));
}

test("table: two guests play War to the end, watch the replay and start again", async ({ guest, visitor }) => {
  const war = wildCard("war.json");
  const [ann, bo] = [await guest("Ann"), await visitor("Bo")];
  await ann.publish(war, "War");
  await ann.host([bo]);

  // Both hands are sorted alike and played from the left, so they tell who must win.
  const ranks = async (player: Player) => (await player.cards()).map((card) => Number.parseInt(card, 10) || 1);
  const [annHolds, boHolds] = [await ranks(ann), await ranks(bo)];
  const lead = annHolds.reduce((sum, rank, i) => sum + Math.sign(rank - (boHolds[i] ?? 0)), 0);
  await expect(ann.page.getByText("Current round")).toBeHidden();
  await ann.page.getByText("Game state").click();
  await expect(ann.page.getByText("Current round 0")).toBeVisible();
  await playTurns([ann, bo], 10);
  await expect(ann.result).toContainText(lead > 0 ? "You win!" : lead < 0 ? /Bo\W* wins/ : "It is a draw");
  expect(await scores(bo)).toEqual(await scores(ann));
  await expect(ann.moves.first()).toContainText("Bo plays");

  await bo.link("Watch the replay").click();
  await expect(bo.region("Ann").locator(".playing-card")).toHaveCount(5);
  await bo.button("Next").click();
  await expect(bo.page.getByText("Move 1 of 10")).toBeVisible();
  await expect(bo.region("Ann").locator(".playing-card")).toHaveCount(4);
  await bo.page.getByRole("slider").fill("10");
  await expect(bo.page.getByRole("table")).toContainText("Ann");

  await bo.link("All games").click();
  await bo.link("Go back to it").click();
  for (const player of [bo, ann]) await player.button("Rematch").click();
  await expect(bo.hand).toHaveCount(5);
});

test("table: four guests play Hearts to the end, one of them reloading midway", async ({ guest, visitor }) => {
  const [ann, bo, cy, di] = [
    await guest("Ann", screens.desktop),
    await visitor("Bo", screens.desktop),
    await visitor("Cy", screens.desktop),
    await visitor("Di", screens.phone),
  ];
  const players = [ann, bo, cy, di];
  await ann.chooseHearts();
  await ann.host([bo, cy, di]);

  const gift = (await ann.cards()).slice(0, 3);
  for (const player of players) await player.pick(0, 1, 2);
  await Promise.all(players.map((player) => player.submit("Give")));
  await expect.poll(() => bo.cards()).toEqual(expect.arrayContaining(gift));

  const leader = await asked(players);
  await expect(leader.offered).toHaveCount(1);
  await expect(leader.offered).toHaveAccessibleName("2 Clubs");
  await playTurns(players, 4);
  const trick = ann.page.getByRole("figure", { name: "Trick" });
  await expect(trick).toContainText("goes to");
  await expect(trick.getByRole("img")).toHaveCount(4);

  await playTurns(players, 22);
  const reloader = await asked(players);
  const held = await reloader.cards();
  await reloader.page.reload();
  await expect(reloader.prompt).toBeVisible();
  expect(await reloader.cards()).toEqual(held);
  await playTurns(players, 26);
  await expect(di.result.getByRole("heading")).toBeInViewport({ ratio: 0.99 });

  const final = await scores(ann);
  expect([26, 78]).toContain(final.reduce((sum, score) => sum + score));
  for (const [seat, player] of players.entries()) {
    expect(await scores(player)).toEqual(final);
    await expect(player.heading("You win!")).toBeVisible({ visible: final[seat] === Math.min(...final) });
  }
});

test("table: a prompt takes a number, an option or cards, and a refusal says why", async ({ guest, visitor }) => {
  const [ann, bo, cy] = [await guest("Ann"), await visitor("Bo"), await visitor("Cy")];
  await ann.own(market);
  await ann.host([bo, cy]);

  await ann.prompt.getByRole("spinbutton").fill("7");
  await ann.prompt.getByRole("radio", { name: "blue" }).check();
  await ann.submit("Bid");
  await expect(bo.region("Ann")).toContainText("Bid 7");
  await expect(bo.page.getByText("Fashion blue")).toBeVisible();

  await expect(bo.button("Sell")).toBeDisabled();
  await bo.pick(0, 1);
  await bo.submit("Sell");
  await expect(cy.page.getByRole("figure", { name: "Stall" }).getByRole("img")).toHaveCount(2);

  await cy.pick(0, 2);
  await cy.button("Sell").click();
  await expect(cy.alert).toHaveText("Sell two cards in a row.");
  await expect(cy.hand).toHaveCount(3);
  await cy.submit("Pass");

  await ann.submit("Double");
  expect(await scores(cy)).toEqual([14, 5, 0]);
});

test("table: everyone sees the countdown run", async ({ guest, visitor }) => {
  const [ann, bo] = [await guest("Ann"), await visitor("Bo")];
  await bo.page.clock.setSystemTime(Date.now() + 3_600_000); // a device's clock can be far out
  await ann.own(market);
  await ann.host([bo], { seconds: 120 });

  const timer = ann.prompt.getByRole("timer");
  await expect(timer).toHaveText(/^1:[345]\d$/);
  await expect(bo.region("Ann").getByRole("timer")).toHaveText(/^1:[345]\d$/);
  await expect(timer).not.toHaveText(await timer.innerText());
});

test("table: options, boards, readings, a race and a peek, in two languages", async ({ guest, visitor }) => {
  const [ann, bo] = [await guest("Ann"), await visitor("Bo")];
  await ann.own(fair);
  await ann.page.getByLabel("Stride").selectOption("3");
  await ann.host([bo]);
  const cell = (board: string, label: string) =>
    bo.page.getByRole("figure", { name: board }).locator(".cell", { hasText: label });
  await expect(cell("Path", "Bridge").getByRole("img")).toHaveAccessibleName("Ann: Pawn");
  await expect(bo.page.locator(".die")).toHaveCount(2);

  await ann.button("a1").click();
  await expect(ann.button("Sow")).toBeDisabled();
  await ann.button("Clear").click();
  for (const label of ["b1", "c2"]) await ann.button(label).click();
  await ann.submit("Sow");
  await expect(cell("Field", "b1").getByRole("img")).toHaveAccessibleName("Ann");
  await expect(cell("Field", "c2").getByRole("img")).toHaveAccessibleName("Bo");

  await ann.button("Hint").click();
  await ann.button("Play").click();
  await expect(ann.button("Run: 3 ranks up to 3")).toBeVisible();
  await ann.submit("Run: 3 ranks up to 4");
  await expect(bo.moves.first()).toHaveText(/^Ann plays .* Run/);
  await expect(bo.region("Team 1")).toContainText("Score 4");

  await expect(ann.prompt).toContainText("First to answer");
  await bo.button("中文").click();
  await expect(bo.heading("庙会")).toBeVisible();
  await bo.button("敲钟").click();
  await expect(ann.prompt).toBeHidden();
  await expect(bo.button("风筝")).toContainText("要有风。");
  await bo.button("风筝").click();
  await bo.button("出牌").click();
  await expect(bo.region("最近动态")).toContainText("🪁 风筝 归你了");
  await expect(ann.moves.first()).toContainText("Bo rang <b>first</b> for Team 2");
  await expect(ann.page.locator("main")).not.toContainText(/Kite|Apple|You won/);

  await ann.prompt.getByRole("button", { name: "4" }).click();
  await expect(ann.alert).toHaveText("It is too early.");
  await ann.button("中文").click();
  await expect(ann.alert).toHaveText("还太早。");
  await ann.button("6").click();
  await expect(bo.region("结果")).toBeVisible();
});
