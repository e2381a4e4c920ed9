import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import type { Wire } from "../src/api/client";
import { expectAccessible } from "./accessible";
import { moveByHand } from "./autoplay";
import { test, wildCard } from "./fixtures";
import { expectTidy, layoutFaults } from "./geometry";
import { Remote } from "./remote";
import { othersMove, quietest, screens, sitDown, testGame } from "./tables";

const longNames = ["欧阳".repeat(16), "عبد الرحمن بن محمد بن خلدون", "W".repeat(32)];
const shortNames = ["Bo", "Cyrus", "Dina", "Ed", "Flo", "Gus", "Hal", "Ivy"];

/** Checks one table on both screens. */
async function expectTidyOnBoth(page: Page, picture: string) {
  for (const [screen, { viewport }] of Object.entries(screens)) {
    await page.setViewportSize(viewport);
    // The cards are fitted to a new size in the frame after the one that notices it.
    await expectTidy(page);
    await expectTidy(page, `${picture}-${screen}`);
  }
}

test("table: 27 cards fit beside long Chinese and Arabic names, and can be sorted", async ({ visitor }) => {
  const ann = await visitor("Ann".repeat(10), screens.desktop);
  await othersMove(await sitDown(ann, "guandan", { friends: longNames }));
  await expect(ann.prompt).toBeVisible();
  await expect(ann.hand).toHaveCount(27);
  await expectTidyOnBoth(ann.page, "27-cards");

  const dealt = await ann.cards();
  await ann.button("By suit").click();
  const suits = ["Diamonds", "Clubs", "Hearts", "Spades", "joker"];
  const suitOf = (card: string) => suits.findIndex((suit) => card.endsWith(suit));
  expect(await ann.cards()).toEqual(dealt.toSorted((a, b) => suitOf(a) - suitOf(b)));
  await ann.button("By rank").click();
  expect(await ann.cards()).toEqual(dealt);

  await ann.page.locator(".controls").evaluate((controls) => controls.style.setProperty("translate", "0 4rem"));
  expect((await layoutFaults(ann.page)).join(), "the check notices a fault").toContain("overlaps");
});

test("table: nine seats fit at Hold'em, where a slider sets the bet", async ({ visitor }) => {
  const ann = await visitor("Ann", screens.desktop);
  const seats = await sitDown(ann, "holdem", { friends: [...longNames, ...shortNames].slice(0, 8) });
  let match = await othersMove(seats);
  while (match.table.playedCards.length < 5) {
    const prompt = match.prompts[0] as Wire["Prompt"];
    await seats[0].answer(match, prompt, quietest((await seats[0].hints(match, prompt)).moves));
    match = await othersMove(seats);
  }
  await expect(ann.prompt).toHaveAttribute("data-prompt", match.prompts[0]?.actionId ?? "");
  await expectTidyOnBoth(ann.page, "nine-seats");

  await ann.prompt.getByRole("slider").fill("77");
  await expect(ann.prompt.getByRole("spinbutton")).toHaveValue("77");
  await ann.submit("Bet");
  await expect(ann.region("Ann")).toContainText("Bet 77");
  await othersMove(seats);
  await expect(ann.button("Ready")).toBeVisible();
  await expect(ann.region("Bo").locator("[data-card]")).toHaveCount(2);
  await expectTidyOnBoth(ann.page, "showdown");
});

test("table: a spectator sees every seat, and no hand", async ({ visitor }) => {
  const [ann, zed] = [await visitor("Ann", screens.desktop), await visitor("Zed", screens.desktop)];
  await sitDown(ann, "hearts", { spectators: true });
  await zed.arrive(ann.page.url());
  await zed.button("Watch").click();
  await expect(zed.page.getByRole("img", { name: "13 cards face down" })).toHaveCount(4);
  await expect(zed.page.locator("[data-card]")).toHaveCount(0);
  await expectTidyOnBoth(zed.page, "spectator");
});

for (const playerCount of [1, 12]) {
  test(`table: there is room for ${playerCount}`, async ({ visitor }) => {
    const ann = await visitor("Ann", screens.desktop);
    await sitDown(ann, testGame("showdown"), { playerCount });
    await expect(ann.page.locator(".plate")).toHaveCount(playerCount);
    await expectTidyOnBoth(ann.page, `seats-${playerCount}`);
  });
}

test("table: boards, pieces and dice fit, and axe finds nothing serious on them", async ({ visitor }) => {
  const ann = await visitor("Ann", screens.desktop);
  await sitDown(ann, testGame("fair"), { friends: ["Bo"] });
  await expectTidyOnBoth(ann.page, "boards");
  await expectAccessible(ann.page);
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`table: axe finds nothing serious in ${colorScheme}`, async ({ visitor }) => {
    const ann = await visitor("Ann", { ...screens.desktop, colorScheme });
    const seats = await sitDown(ann, "hearts", { friends: shortNames.slice(0, 3) });
    for (let turn = 0; turn < 3; turn++) {
      const match = await othersMove(seats);
      const prompt = match.prompts[0] as Wire["Prompt"];
      await expect(ann.prompt).toHaveAttribute("data-prompt", prompt.actionId);
      await moveByHand(ann, prompt, quietest((await seats[0].hints(match, prompt)).moves));
    }
    await expect(ann.prompt).toHaveAttribute("data-prompt", (await othersMove(seats)).prompts[0]?.actionId ?? "");
    await ann.pick(0);
    await expectAccessible(ann.page);
    await expectTidy(ann.page, colorScheme);
  });
}

test("table: a card's hostile-looking text is shown as typed, and can be read close up", async ({ visitor }) => {
  const [title, text] = ["<b>{{x}}</b>", "<img src=x onerror=alert(1)> {who} $t(app.you) &amp;"];
  const design = `game("Odd", players = 1)
deck = zone(cards(title = "${title}", text = "${text}", copies = 2), seen_by = NOBODY)
table = zone(seen_by = EVERYONE)
player(hand = zone(seen_by = OWNER))
def main():
    deal(deck, 2)
    for _ in range(2):
        move(ask_card(players[0], players[0].hand, "Go"), table)
`;
  const ann = await visitor("Ann", screens.desktop);
  await sitDown(ann, { design });
  await expect(ann.hand.first()).toHaveText(title + text);
  await ann.play();
  await expect(ann.moves.first()).toHaveText(`Ann plays ${title}`);
  await ann.page.getByRole("figure", { name: "Table" }).getByRole("img").hover();
  await expect(ann.page.locator(".close-up")).toHaveText(title + text);
  await expect(ann.page.locator("main img")).toHaveCount(0);
  await expectTidy(ann.page, "odd-text");
});

test("table: a WildCard game's uploaded faces and back are drawn", async ({ visitor }) => {
  const war = JSON.parse(readFileSync(wildCard("war.json"), "utf8"));
  const ann = await visitor("Ann", screens.desktop);
  const own = new Remote(ann.page.request);
  await own.call("user/guest", { username: "Ann" });
  const { id } = await own.call<Wire["Draft"]>("rules/drafts", { name: "Art", playerCount: 2, design: war });
  const buffer = await ann.page.screenshot({ clip: { x: 0, y: 0, width: 50, height: 70 } });
  const multipart = { file: { name: "art.png", mimeType: "image/png", buffer } };
  const { data } = await (await ann.page.request.post(`/api/rules/drafts/${id}/images`, { multipart })).json();
  const faces = [0, 1, 2, 3].map((suit) => [suit, { properties: { 花色: suit }, image_url: data.imageUrl }]);
  const assets = { card_faces: Object.fromEntries(faces), card_back: data.imageUrl };

  await sitDown(ann, { design: { ...war, assets } });
  await expect(ann.hand.locator("img")).toHaveCount(5);
  await expect(ann.hand.locator("img").first()).toHaveJSProperty("naturalWidth", 50);
  await expect(ann.region("Bot #1").locator(".back").first()).toHaveCSS("background-image", RegExp(data.imageUrl));
});
