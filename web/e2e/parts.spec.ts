import { readdir, readFile } from "node:fs/promises";
import { basename } from "node:path";
import { expect, type Locator } from "@playwright/test";
import type { Wire } from "../src/api/client";
import { phone, test, wildCard } from "./fixtures";
import { Studio } from "./studio";

const button = (within: Locator, name: string) => within.getByRole("button", { name, exact: true });
const field = (within: Locator, label: string) => within.getByLabel(label, { exact: true });
const part = (studio: Studio, name: string) => studio.pane("Parts").getByRole("listitem", { name, exact: true });
const csv = (text: string | Buffer) => ({ name: "cards.csv", mimeType: "text/csv", buffer: Buffer.from(text) });

async function open(studio: Studio, name: string) {
  await part(studio, name).getByRole("button").first().click();
  return part(studio, name);
}

async function enter(input: Locator, text: string) {
  await input.fill(text);
  await input.press("Enter");
}

/** Opens rule text or a WildCard export as a graph draft. */
async function openAsGraph(studio: Studio, source: string | object, name?: string) {
  const post = async (path: string, data: object) =>
    (await (await studio.page.request.post(path, { data })).json()).data;
  const { design }: Wire["Graph"] = await post("/api/studio/graph", { source, name, playerCount: 2 });
  const { id }: Wire["Draft"] = await post("/api/rules/drafts", { design });
  // A link within the app spares loading it again.
  await studio.page.evaluate((path) => history.pushState(null, "", path), `/studio/${id}`);
  await expect(studio.name).toHaveValue(design?.name ?? "");
  await studio.tab("Parts");
}

test("parts: presets make a deck and combos, which the server judges", async ({ guest }) => {
  const studio = new Studio(await guest("Ann"));
  await studio.startEmpty();
  const pane = studio.pane("Parts");
  for (const name of ["Standard deck", "A hand for each player", "A pile on the table", "A score for each player"]) {
    await button(pane, name).click();
  }
  const deck = await open(studio, "deck");
  await expect(deck.getByRole("img")).toHaveCount(52);
  await deck.getByRole("checkbox", { name: "2", exact: true }).uncheck();
  await button(deck, "Jokers").click();
  await expect(deck).toContainText("50 cards");

  await field(deck, "Copies of each").fill("600");
  await expect(deck.getByText(/copies.*512/).first()).toBeVisible();
  await field(deck, "Copies of each").fill("");

  await button(pane, "Singles, pairs, runs and bombs").click();
  const combos = part(studio, "Play");
  await button(combos, "7 Clubs").click();
  await button(combos, "red joker").click();
  await expect(combos.getByRole("status")).toHaveText("These cards form no combo.");
  await field(combos, "Wild cards").selectOption("Jokers");
  await expect(combos.getByRole("status")).toHaveText(/^.pair., top rank .7.$/);
  await studio.expectAccessible();

  await button(pane, "Grid").click();
  await field(part(studio, "board"), "Columns").fill("4");
  await expect(part(studio, "board").getByRole("img")).toHaveText("a1b1c1d1a2b2c2d2a3b3c3d3");
  await expect(studio.verdict).not.toContainText(/\d+ problem/);
});

test("parts: cards, options, zones and translations are declared by their forms", async ({ guest }) => {
  const studio = new Studio(await guest("Ann"));
  await studio.startEmpty();
  const pane = studio.pane("Parts");
  await button(pane, "Your own cards").click();
  await field(pane, "Title of card 1").fill('The "Moon"');
  await button(pane, "Property").click();
  await enter(field(studio.dialog, "Name"), "hit points");
  await field(pane, "hit_points of card 1").fill("-3");
  await button(pane, "Duplicate card 1").click();
  await field(pane, "Copies of card 2").fill("2");
  await expect(part(studio, "deck")).toContainText("3 cards");

  await button(pane, "Choice of numbers").click();
  await enter(field(pane, "Add a value…"), "150, 200");
  await pane.getByRole("radio", { name: "150" }).check();

  await button(pane, "Hand").click();
  await pane.getByRole("radio", { name: "The table" }).check();

  await button(pane, "Chinese").click();
  await part(studio, "Chinese").getByRole("textbox", { name: 'The "Moon"' }).fill("月亮");

  const { zones, options, translations } = await studio.source();
  const properties = [
    { name: "title", value: String.raw`"The \"Moon\""` },
    { name: "hit_points", value: "-3" },
  ];
  expect(zones).toMatchObject([
    { cards: [{ properties }, { properties, copies: "2" }] },
    { name: "hand", owner: "table", seenBy: "nobody" },
  ]);
  expect(options).toMatchObject([{ values: "[50, 100, 150, 200]", default: "150" }]);
  expect(translations).toMatchObject([{ language: "zh", texts: { 'The "Moon"': "月亮" } }]);
});

test("parts: odd cards stay text through a spreadsheet and back, on a phone", async ({ guest }) => {
  const markup = '<img src=x onerror="throw 1"> {{count}} $t(app.close)';
  const long = "بطاقة".repeat(30) + "龙".repeat(80);
  const studio = new Studio(await guest("Ann", phone));
  const { page } = studio;
  await studio.startEmpty();
  const file = `\ufeffMy cards\r\n\r\nTitle;Text;Cost;Qty\r\n=1+1;"${markup.replaceAll('"', '""')}";3,0;2\r\n${long};;-1;1\r\n`;
  await field(studio.pane("Parts"), "From a spreadsheet (CSV)").setInputFiles(csv(Buffer.from(file, "utf16le")));
  const deck = part(studio, "deck");
  await expect(deck.getByRole("img", { name: "=1+1" })).toContainText(markup);
  await expect(field(deck, "cost of card 1")).toHaveValue("3");

  const picture = await page.screenshot({ clip: { x: 0, y: 0, width: 40, height: 40 } });
  await field(deck, "Upload: Picture of card 2").setInputFiles({
    name: "a.png",
    mimeType: "image/png",
    buffer: picture,
  });
  await expect(deck.locator("img")).toHaveJSProperty("naturalWidth", 40);
  expect(await studio.pane("Parts").evaluate((pane) => pane.scrollWidth - pane.clientWidth)).toBe(0);
  await studio.expectAccessible();

  const cards = async () => (await studio.source()).zones?.[0]?.cards;
  const before = await cards();
  const [saved] = await Promise.all([page.waitForEvent("download"), button(deck, "Export CSV").click()]);
  const exported = await readFile(await saved.path());
  expect(exported.toString()).toMatch(/^\ufefftitle,text,cost,picture,copies\r\n'=1\+1,/);

  await field(deck, "Replace from CSV").setInputFiles(csv("title,cost\nApple,1\nPear,2.5\n"));
  await expect(deck.getByRole("alert")).toContainText('Line 3: "2.5" under cost');
  expect(await cards()).toEqual(before);

  await button(deck, "Delete card 1").click();
  await field(deck, "Replace from CSV").setInputFiles(csv(exported));
  await expect(deck.getByRole("status")).toContainText("Imported 3 cards");
  expect(await cards()).toEqual(before);
});

const namesakes = `game("Namesakes", players = 4, teams = 2)
Suit = enum("red", "blue")
Side = enum("red", "black")
deck = zone(cards(rank = range(4), suit = Suit), seen_by = NOBODY)
player(hand = zone(seen_by = OWNER), coins = 0)
team(coins = 0)
Play = combos(combo("single"))
translate("zh", {"coins": "金币"})

def size(deck):
    return len(deck)

def main():
    announce("deck", "deck {deck}", deck = size(deck) + len([deck for deck in deck]))
    for p in players:
        p.coins = p.team.coins + sum([t.coins for t in teams])
        p.coins = len([c for c in deck if c.rank == Play(deck[:1]).rank and c.suit == "red" and Side("red")])
`;

test("parts: a new name reaches its uses and no namesake, and deleting warns of them", async ({ guest }) => {
  const studio = new Studio(await guest("Ann"));
  await openAsGraph(studio, namesakes);
  const pane = studio.pane("Parts");
  const name = pane.locator("li.part").getByLabel("Name", { exact: true });

  await open(studio, "deck");
  await enter(name, "p");
  await expect(pane.getByRole("alert")).toContainText("already use this name");
  await enter(name, "draw pile");
  await part(studio, "coins").first().getByRole("button").first().click();
  await enter(name, "gold");
  await open(studio, "rank");
  await enter(name, "power");
  const suit = await open(studio, "Suit");
  await button(suit, "red").click();
  await enter(field(suit, "Value"), "pink");

  const { functions, translations } = await studio.source();
  const [size, main] = functions;
  expect(size?.body[0]?.value).toBe("len(deck)");
  expect(main?.body[0]?.arguments).toEqual([
    { value: '"deck"' },
    { value: '"deck {deck}"' },
    { name: "deck", value: "size(draw_pile) + len([deck for deck in draw_pile])" },
  ]);
  const assignments = main?.body[1]?.body ?? [];
  expect(assignments.map(({ target }) => target)).toEqual(["p.gold", "p.gold"]);
  expect(JSON.stringify(assignments)).toContain("p.team.coins + sum([t.coins for t in teams])");
  expect(JSON.stringify(assignments)).toContain(
    String.raw`c.power == Play(draw_pile[:1]).rank and c.suit == \"pink\" and Side(\"red\")`,
  );
  expect(translations?.[0]?.texts).toEqual({ coins: "金币", gold: "金币" });
  await expect(studio.verdict).toHaveText("No problems");

  await button(pane, "Delete gold").click();
  await expect(studio.dialog).toContainText("It is used in 2 places");
  await button(studio.dialog, "Keep it").click();
  await button(pane, "Delete hand").click();
  await expect(part(studio, "hand")).toHaveCount(0);
  await expect(part(studio, "gold")).toBeVisible();
});

/** Opens the form of each declaration, which must change nothing. */
async function expectAllShown(studio: Studio) {
  const design = await studio.source();
  const { zones, variables, boards, options, combos, enums, constants, translations } = design;
  const paths = Object.entries({ zones, variables, boards, options, combos, enums, constants, translations }).flatMap(
    ([section, parts = []]) => parts.map((_, i) => `${section}.${i}`),
  );
  await expect(studio.pane("Parts").locator("li.part").first()).toBeVisible();
  const shown = await studio.pane("Parts").evaluate(async (pane) => {
    const paths = [];
    for (const part of pane.querySelectorAll<HTMLElement>("li.part")) {
      part.querySelector("button")?.click();
      await Promise.resolve(); // React draws the result of a click in a microtask
      if (part.querySelector("input")) paths.push(part.dataset.path);
    }
    return paths;
  });
  expect(shown).toEqual(expect.arrayContaining(paths));
  expect(await studio.source()).toEqual(design);
}

test("parts: each bundled game shows all that it declares, and looking changes nothing", async ({ guest }) => {
  const studio = new Studio(await guest("Ann"));
  const games = new URL("../../games/", import.meta.url);
  const files = (await readdir(games, { recursive: true })).filter((name) => name.endsWith(".star"));
  expect(files.length).toBeGreaterThan(10);
  for (const file of files) {
    await test.step(file, async () => {
      await openAsGraph(studio, await readFile(new URL(file, games), "utf8"));
      await expectAllShown(studio);
    });
  }
});

test("parts: so does each WildCard sample that is finished", async ({ guest }) => {
  const files = ["war.json", "blackjack.json", "test2.json"].map(wildCard);
  const studio = new Studio(await guest("Ann"));
  for (const file of files) {
    await openAsGraph(studio, JSON.parse(await readFile(file, "utf8")), basename(file));
    await expectAllShown(studio);
  }
});
