import { expect, type Page } from "@playwright/test";
import type { Wire } from "../src/api/client";
import { test } from "./fixtures";
import { corner } from "./seat";
import { othersMove, screens, sitDown, testGame } from "./tables";

const friends = ["Bo", "Cy", "Di"];

async function press(page: Page, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key);
}

test("table: two turns are played by keyboard alone, and told to a screen reader", async ({ visitor }) => {
  const ann = await visitor("Ann", screens.desktop);
  const seats = await sitDown(ann, "hearts", { friends });
  await expect(ann.offered).toHaveCount(13);
  const held = await ann.cards();
  for (let tabs = 0; tabs < 15 && (await ann.offered.and(ann.page.locator(":focus")).count()) === 0; tabs++) {
    await press(ann.page, "Tab");
  }
  await press(ann.page, "Space", "Escape", "ArrowRight", "Space", "ArrowRight", "Space");
  await press(ann.page, "ArrowLeft", "ArrowLeft", "ArrowLeft", "Space", "Enter");
  await expect(ann.prompt).toBeHidden();

  await othersMove(seats);
  await expect(ann.offered.first()).toBeFocused();
  const kept = await ann.cards();
  expect(held.filter((card) => !kept.includes(card))).toEqual([held[1], held[2], held[12]]);
  const narration = ann.page.locator("[aria-live][aria-relevant]");
  await expect(narration).toContainText(/Your turn\. (Lead a card|Follow suit)/);
  const played = await ann.offered.first().locator("> .unseen").getAttribute("aria-label");
  await press(ann.page, "Enter");
  await expect(narration.locator("p", { hasText: "Ann plays" }).getByRole("img")).toHaveAccessibleName(played ?? "");
});

test("table: a hint steps through the legal plays, and only those", async ({ visitor }) => {
  const design = `game("Pairs", players = 1)
deck = zone(cards(rank = [2, 5, 7], suit = ["clubs", "hearts"]), cards(rank = 9, suit = "clubs"), seen_by = NOBODY)
table = zone(seen_by = EVERYONE)
player(hand = zone(seen_by = OWNER))
Play = combos(combo("pair", alike = 2))
def main():
    deal(deck)
    for _ in range(2):
        move(ask(players[0], "Play a pair", action("play", cards = pick(players[0].hand, forming = Play))).cards, table)
`;
  const ann = await visitor("Ann", screens.phone);
  await sitDown(ann, { design });
  const hinted: string[] = [];
  for (const position of ["1/3", "2/3", "3/3", "1/3"]) {
    await ann.button("Hint").tap();
    await expect(ann.button("Hint")).toContainText(position);
    const picked = ann.offered.and(ann.page.getByRole("button", { pressed: true }));
    hinted.push(
      await picked.locator("> .unseen").evaluateAll((cards) => cards.map(({ ariaLabel }) => ariaLabel).join()),
    );
  }
  expect(hinted.slice(1).toSorted()).toEqual([2, 5, 7].map((rank) => `${rank} Clubs,${rank} Hearts`));
  expect(hinted[3]).toBe(hinted[0]);

  await ann.submit("Play");
  await expect(ann.hand).toHaveCount(5);
  await ann.button("History and chat").tap();
  await expect(ann.moves.first()).toHaveText(/^Ann plays .* Pair/);
});

test("table: a played card flies to the table, unless motion is reduced", async ({ visitor }) => {
  const ann = await visitor("Ann", screens.desktop);
  await sitDown(ann, "gin-rummy", { friends: ["Bo"] });
  const flights = await ann.page.evaluateHandle(() => {
    const flown: unknown[] = [];
    const { animate } = Element.prototype;
    Element.prototype.animate = function (...path) {
      flown.push(this.ariaLabel);
      return animate.apply(this, path);
    };
    return flown;
  });
  await ann.submit("Take");
  await expect(ann.hand).toHaveCount(11);
  expect(await flights.jsonValue()).toEqual([]);

  await ann.page.emulateMedia({ reducedMotion: "no-preference" });
  const card = await ann.offered.first().locator("> .unseen").getAttribute("aria-label");
  await ann.play(1, "Discard");
  expect(await flights.jsonValue()).toContain(card);
});

test("table: a trick stays in sight although the next card has been led", async ({ visitor }) => {
  const design = `game("Two Tricks", players = 2)
deck = zone(cards(rank = range(2, 8), suit = "clubs"), seen_by = NOBODY)
trick = zone(seen_by = EVERYONE)
player(hand = zone(seen_by = OWNER), taken = zone(seen_by = NOBODY))
def main():
    deal(deck, 3)
    for p in [players[0], players[1], players[1], players[0]]:
        move(ask_card(p, p.hand, "Play"), trick)
        if len(trick) == 2:
            move(trick, p.taken)
`;
  const ann = await visitor("Ann", screens.desktop);
  await ann.page.clock.install();
  const seats = await sitDown(ann, { design }, { friends: ["Bo"] });
  await ann.offered.first().dblclick(corner);
  await expect(ann.prompt).toBeHidden();
  await ann.page.clock.pauseAt(Date.now() + 2_000);
  await othersMove(seats);

  const trick = ann.page.getByRole("figure", { name: "Trick" });
  await expect(ann.prompt).toBeVisible();
  await expect(trick).toContainText("Trick goes to Bo");
  await expect(trick.getByRole("img")).toHaveCount(2);
  await ann.page.clock.runFor(1_500);
  await expect(trick.getByRole("img")).toHaveCount(1);
});

test("table: a showdown is seen before the next deal, and earlier moves can be loaded", async ({ visitor }) => {
  const ann = await visitor("Ann", screens.desktop);
  await ann.page.clock.install();
  const [own] = await sitDown(ann, testGame("showdown"), { friends: ["Bo"] });
  await ann.page.clock.pauseAt(Date.now() + 2_000);
  await ann.submit("Show");
  const shown = ann.region("Bo").locator("[data-card]");
  await expect(shown).toHaveCount(2);
  await ann.page.clock.runFor(3_100);
  await expect(shown).toHaveCount(0);
  await ann.page.clock.resume();

  await ann.page.goto("about:blank");
  let match = await own.look();
  while (match.version < 20) match = await own.answer(match, match.prompts[0] as Wire["Prompt"], { action: "show" });
  await ann.page.goBack();
  await expect(ann.moves).toHaveCount(12);
  await ann.button("Show earlier moves").click();
  await expect(ann.moves).toHaveCount(21);
  await expect(ann.moves.last()).toContainText("The match began.");
  await expect(ann.button("Show earlier moves")).toBeHidden();
  await ann.submit("Show");
  await expect(ann.moves).toHaveCount(22);
});

test("table: the countdown is right as soon as a tab wakes", async ({ visitor }) => {
  const ann = await visitor("Ann", screens.desktop);
  await ann.page.clock.install();
  await sitDown(ann, "tic-tac-toe", { friends: ["Bo"], roundTime: 300 });
  const timer = ann.prompt.getByRole("timer");
  const secondsLeft = async () =>
    (await timer.innerText()).split(":").reduce((sum, part) => sum * 60 + Number(part), 0);
  const asleep = Date.now() + 2_000;
  await ann.page.clock.pauseAt(asleep);
  await ann.page.clock.runFor(250);
  const before = await secondsLeft();

  // Time passes while no timer fires, as in a locked phone.
  await ann.page.clock.setSystemTime(asleep + 250 + 120_000);
  await ann.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await expect.poll(async () => Math.abs(before - 120 - (await secondsLeft()))).toBeLessThanOrEqual(1);
});
