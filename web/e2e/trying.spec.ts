import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { test } from "./fixtures";
import { corner, type Seat } from "./seat";
import { binary } from "./server";
import { Studio } from "./studio";

const duel = `game("Duel", players = (2, 3))
BONUS = option("Bonus", [0, 9])
deck = zone(cards(rank = range(2, 10), suit = "spades"), seen_by = NOBODY)
pile = zone(seen_by = EVERYONE)
player(hand = zone(seen_by = OWNER), score = 0)
code = variable(7319, seen_by = NOBODY)

def main():
    shuffle(deck)
    deal(deck, 2)
    players[0].score = BONUS
    for p in players * 2:
        card = ask_card(p, p.hand, "Play a card")
        move(card, pile)
        p.score += card.rank + roll(6)
        if card.rank > 99:
            p.score = 0
            end()
`;

/** The test table and the text beside it. */
function bench(who: Seat) {
  const { page } = who;
  const pane = new Studio(who).pane("Test table");
  const card = (seat: string, rank: number) => who.region(seat).getByLabel(`${rank} Spades`);
  return {
    pane,
    card,
    position: pane.locator("output"),
    open: (section: string) => pane.locator("summary", { hasText: section }).click(),
    choose: (rank: number) =>
      pane.getByRole("group", { name: "Cards to put there" }).getByLabel(`${rank} Spades`).click(),
    valuesOf: (name: string) => pane.locator("dl > div", { has: page.getByText(name, { exact: true }) }).locator("dd"),
    async play(seat: string, rank: number) {
      await who
        .region(seat)
        .getByRole("button", { name: `${rank} Spades` })
        .click(corner);
      await who.submit();
    },
    async write(text: string) {
      await page.locator(".cm-content").click();
      await page.keyboard.press("ControlOrMeta+A");
      await page.keyboard.press("Delete");
      await page.keyboard.insertText(text);
    },
  };
}

test("an author fixes a deal, plays it, edits the rules and saves a scenario", async ({ guest }, info) => {
  const author = await guest("Author");
  const { page } = author;
  const studio = new Studio(author);
  const { pane, card, position, open, choose, valuesOf, play, write } = bench(author);
  await studio.import({ name: "duel.star", text: duel });
  await studio.tab("Test table");
  await open("Players and options");
  await pane.getByLabel("Players", { exact: true }).selectOption("2");
  await expect(author.region("Cy")).toBeHidden();

  await open("Fix the deal");
  await choose(9);
  await pane.getByLabel("Put cards in").selectOption({ index: 1 });
  await choose(2);
  await pane.getByLabel("Next rolls").fill("6, 1");
  await page.keyboard.press("Enter");
  await expect(card("Bo", 2)).toBeVisible();
  await play("Ann", 9);
  await play("Bo", 2);
  await open("Cards and variables");
  await expect(valuesOf("score")).toHaveText(["15", "3"]);
  await expect(valuesOf("code")).toHaveText("7319");
  await expect(valuesOf("p")).toHaveText("Ann");
  await studio.expectAccessible();

  await author.button("Step back").click();
  await expect(position).toHaveText("1 / 2");
  await pane.getByLabel("Point of view").selectOption({ index: 1 });
  await expect(card("Bo", 2)).toBeVisible();
  await pane.getByLabel("Show what is hidden").uncheck();
  await expect(card("Bo", 2)).toBeHidden();
  await expect(pane).not.toContainText("7319");
  await author.button("Step forward").click();
  await expect(position).toHaveText("2 / 2");

  await write(duel.replace("p, p.hand,", "p, [c for c in p.hand if c.rank > 2],"));
  await expect(pane).toContainText("the run stops before move 2");
  await write(duel);
  await expect(pane).toContainText("All 2 moves were played again");

  await pane.getByLabel("Seat 2: Bo").selectOption("Random bot");
  await author.button("Move for me").click();
  await expect(position).toHaveText("4 / 4");
  await expect(pane.locator(".prompt")).toContainText(/wins|draw/);

  await open("Save or load a scenario");
  const [download] = await Promise.all([page.waitForEvent("download"), author.button("Save scenario").click()]);
  const [rules, file] = [info.outputPath("duel.star"), info.outputPath("duel.jsonl")];
  await download.saveAs(file);
  writeFileSync(rules, duel);
  execFileSync(binary, ["test", rules, file]);
  expect(JSON.parse(readFileSync(file, "utf8")).steps).toHaveLength(4);

  await author.button("New deal").click();
  await expect(position).toHaveText("0 / 0");
  await expect(card("Ann", 9)).toBeVisible();
  const buffer = Buffer.from(`\ufeff${readFileSync(file, "utf8")}\r\n`, "utf16le");
  await pane.getByLabel("Load a scenario file").setInputFiles({ name: "duel.txt", mimeType: "text/plain", buffer });
  await expect(position).toHaveText("4 / 4");
});

test("a playtest compares, shades what it never reached, and opens a failure at the table", async ({ guest }) => {
  const author = await guest("Author", { viewport: { width: 1280, height: 1200 } }); // for the whole graph
  const { page } = author;
  const studio = new Studio(author);
  const { pane: table, write } = bench(author);
  const pane = studio.pane("Playtest");
  await studio.import({ name: "duel.star", text: duel });
  await studio.tab("Playtest");
  await pane.getByText("Settings").click();
  await pane.getByLabel("Games").selectOption("1,000");
  await pane.getByLabel("Compare").selectOption("Bonus");
  await author.button("Run playtest").click();
  await expect(pane).toContainText(/Seat 1 wins [\d.]+% with .“Bonus: 9”/);
  await pane.getByLabel("Report for").selectOption({ index: 1 });
  await expect(pane).toContainText("Seat 1 has an advantage");
  await expect(pane.getByRole("table", { name: "Win rates" }).getByRole("row").first()).toHaveText(/%.*% to .*%/);
  await studio.expectAccessible();
  const [download] = await Promise.all([page.waitForEvent("download"), author.link("Download report").click()]);
  expect(readFileSync(await download.path(), "utf8")).toContain("BONUS=9");

  const shaded = page.locator(".cm-line.unreached");
  await expect(shaded).toHaveText(["p.score = 0", "end()"]);
  await studio.tab("Flow");
  await expect(page.getByRole("application").getByText("Never reached")).toHaveCount(2);
  await author.button("Show line 17").click();
  await write(duel.replace("card.rank + roll(6)", "9 // (card.rank - 2)"));
  await expect(pane).toContainText("The rules have changed since this playtest");
  await expect(shaded).toHaveCount(0);

  await author.button("Run playtest").click();
  await author.button("Open at the test table").click();
  await expect(table.getByRole("alert")).toContainText("division by zero");
  await expect(author.moves.first().getByLabel("2 Spades")).toBeVisible();
  await expect(page.locator(".cm-line.running")).toContainText("9 // (card.rank - 2)");
  await studio.expectAccessible();

  await studio.tab("Playtest");
  await pane.getByLabel("Games").selectOption("100,000");
  await pane.getByLabel("Bots").selectOption("Hard bot");
  await write(duel);
  await author.button("Run playtest").click();
  await expect(pane.getByRole("progressbar")).toBeVisible();
  await author.button("Cancel").click();
  await expect(pane).toContainText("The playtest was cancelled.");
});
