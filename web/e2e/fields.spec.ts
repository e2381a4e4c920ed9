import { expect, type Locator } from "@playwright/test";
import { phone, test } from "./fixtures";
import { Graph } from "./flow";
import { Studio } from "./studio";

/** Fills a field in two clicks, with the value that its list has first with those words. */
async function choose(field: Locator, words: string) {
  await field.click();
  await field.page().getByRole("listbox", { name: "Suggestions" }).getByRole("option", { name: words }).first().click();
}

test("a fork of Crazy Eights gets a new rule in the graph, which the test table plays", async ({ guest }) => {
  const ann = await guest("Ann");
  const { page } = ann;
  const studio = new Studio(ann);
  const graph = new Graph(page);
  await studio.fork("Crazy Eights");
  await graph.open("play");

  await graph.add("after", "Set suit to play to card's suit", "If");
  await choose(graph.field("Look at"), "card's rank");
  await graph.field("See if it").selectOption("is");
  await choose(graph.field("Compared with"), '"2"');
  await graph.add("inside", "If card's rank is 2", "Repeat a few times");
  await graph.field("Times").fill("2");
  await graph.add("inside", "Repeat 2 times", "If");
  await choose(graph.field("Condition"), "can_draw()");
  await graph.add("inside", "If can_draw()", "draw");
  await choose(graph.field("p"), "the player after p");
  await expect(graph.node(/^Do draw/)).toContainText("the player after p");

  await studio.tab("Test table");
  const table = studio.pane("Test table");
  const hand = (name: string) => table.getByRole("region", { name, exact: true }).locator(".playing-card");
  const card = (name: string) => table.getByRole("group", { name: "Cards to put there" }).getByRole("button", { name });
  await table.getByText("Players and options").click();
  await expect(table.getByLabel("Skip, reverse and draw two")).toHaveValue("False");
  await table.getByLabel("Players", { exact: true }).selectOption("2");
  await expect(hand("Bo")).toHaveCount(7);
  await table.getByText("Fix the deal").click();
  for (const [heap, name] of [
    ["Ann’s \u2068hand\u2069", "2 Hearts"],
    ["The top of \u2068discard\u2069", "5 Hearts"],
  ] as const) {
    await table.getByLabel("Put cards in").selectOption(heap);
    await card(name).click();
    await expect(card(name)).toHaveAttribute("aria-pressed", "true");
  }
  await expect(table.getByRole("figure", { name: "Discard" }).getByRole("img", { name: "5 Hearts" })).toBeVisible();
  await table.getByLabel("Just rolled").fill("1");
  await page.keyboard.press("Enter");
  await expect(table.locator(".test-table")).toHaveAttribute("aria-busy", "false");

  await ann.region("Ann").getByRole("button", { name: "2 Hearts" }).press("Space");
  await table.getByRole("button", { name: "Play", exact: true }).click();
  await expect(hand("Bo")).toHaveCount(9);
  await expect(hand("Ann")).toHaveCount(6);
  // The game's own option would also have made Bo miss a turn.
  await ann.button("Draw").click();
  await expect(hand("Bo")).toHaveCount(10);
});

const small = `game("Small", players = 2)

Suit = enum("clubs", "hearts")
deck = zone(cards(suit = Suit, rank = range(1, 6)), seen_by = NOBODY)
pile = zone(seen_by = EVERYONE)
player(hand = zone(seen_by = OWNER), score = 0)

def main():
    deal(deck, 3)
    for p in players:
        answer = ask(p, 'Your turn', action("play",cards=pick( p.hand,2 )), action( "pass" ))
        move(answer.cards, pile)
        announce("turn", "Done")
`;

/** Opens some rules as a graph draft. */
async function asGraph(studio: Studio, source: string) {
  const { request } = studio.page;
  const { data } = await (await request.post("/api/studio/graph", { data: { source } })).json();
  await studio.import({ name: "small.json", text: JSON.stringify(data.design) });
  await studio.tab("Flow");
}

async function loopBody(studio: Studio) {
  return (await studio.source()).functions[0]?.body?.[1]?.body ?? [];
}

test("fields complete what is typed, guide a filter and show their own errors", async ({ guest }) => {
  const ann = await guest("Ann");
  const { page } = ann;
  const studio = new Studio(ann);
  const graph = new Graph(page);
  await asGraph(studio, small);
  await graph.pick(/^Move /);

  const to = graph.field("To");
  await to.fill("pyle");
  await expect(to).toHaveAccessibleDescription(/did you mean "pile"/);
  await expect(to).toHaveAttribute("aria-invalid", "true");
  await expect(graph.field("Cards")).toHaveAttribute("aria-invalid", "false");
  await to.fill("(p + 1).");
  await expect(page.getByRole("listbox").getByRole("option")).toHaveText(["hand a zone", "score a number"]);
  await studio.expectAccessible();
  await page.keyboard.press("Enter");
  await expect(to).toHaveValue("(p + 1).hand");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Escape");
  await expect(to).toBeFocused();
  await expect(to).toHaveAttribute("aria-expanded", "false");

  await graph.tool("Only some…").click();
  await choose(graph.field("Look at"), "c's suit");
  await graph.field("Compared with").fill("hearts");
  await page.keyboard.press("Tab");
  await expect(graph.field("Cards")).toHaveValue('[c for c in answer.cards if c.suit == "hearts"]');

  await graph.pick(/^Announce /);
  await graph.field("Text").fill('{who} says "done"');
  await choose(graph.field("{who}"), "p a player");
  expect((await loopBody(studio))[2]?.arguments).toEqual([
    { value: '"turn"' },
    { value: '"{who} says \\"done\\""' },
    { name: "who", value: "p" },
  ]);
});

test("an ask is built in its form on a phone, and what is not edited stays as written", async ({ guest }) => {
  const ann = await guest("Ann", phone);
  const studio = new Studio(ann);
  const graph = new Graph(ann.page);
  await asGraph(studio, small);
  await graph.pick(/^Ask /);
  await graph.tool("Action").click();
  const action = graph.panel.getByRole("group", { name: "Action 3", exact: true });
  await action.getByRole("button", { name: "Give a number" }).click();
  await action.getByLabel("At most", { exact: true }).fill("p.score + 3");
  await action.getByRole("button", { name: "Require" }).click();
  await action.getByLabel("Condition", { exact: true }).fill("amount != 2");
  await action.getByLabel("Name", { exact: true }).first().fill("bid");
  await expect(studio.verdict).toHaveText("No problems");
  await studio.expectAccessible();
  expect((await loopBody(studio))[0]?.arguments?.map(({ value }) => value)).toEqual([
    "p",
    "'Your turn'",
    'action("play",cards=pick( p.hand,2 ))',
    'action( "pass" )',
    'action("bid", require(lambda amount: amount != 2, "not_allowed", "That is not allowed."), amount = number(1, p.score + 3))',
  ]);
});

test("the text editor completes, explains and marks errors, and keeps a file's own bytes", async ({ guest }) => {
  const ann = await guest("Ann");
  const { page } = ann;
  const studio = new Studio(ann);
  const file = small.replace("    for p", "    if not deck:\n        end()\n    for p").replaceAll("\n", "\r\n");
  await studio.import({ name: "small.star", text: file });
  const editor = page.getByRole("textbox", { name: "Rule text" });
  const completion = page.getByRole("listbox", { name: "Completions" }).getByRole("option", { selected: true });
  await expect(studio.verdict).toHaveText("No problems");

  expect(await studio.source<string>()).toBe(file);

  await editor.getByText("deal", { exact: true }).hover();
  await expect(page.getByRole("tooltip")).toContainText("to each player's first hand");

  await editor.getByText('"Done"').click();
  await page.keyboard.press("End");
  await page.keyboard.type("\np.sc");
  await expect(completion).toContainText("score");
  await studio.expectAccessible();
  await completion.click();
  await page.keyboard.type(" += len(pyle)");
  await expect(editor.getByRole("note")).toContainText('did you mean "pile"');
  expect(await studio.source<string>()).toBe(`${file}        p.score += len(pyle)\r\n`);

  await page.keyboard.press("Control+Home");
  await studio.problems.getByRole("button").first().click();
  await expect(editor).toBeFocused();
  await expect(editor.locator(".cm-activeLine")).toContainText("pyle");
  await page.keyboard.press("Control+f");
  await page.keyboard.type("hand");
  await expect(editor.locator(".cm-searchMatch")).toHaveCount(2);

  await studio.tab("Test table");
  await editor.click();
  const undo = page.getByRole("button", { name: "Undo" });
  while (await undo.isEnabled()) await page.keyboard.press("Control+z");
  expect(await studio.source<string>()).toBe(file);
  await expect(editor.locator(".running")).toContainText("answer = ask(");
  await studio.tab("Playtest");
  await studio.pane("Playtest").getByText("Settings").click();
  await studio.pane("Playtest").getByLabel("Games", { exact: true }).selectOption("100");
  await ann.button("Run playtest").click();
  await expect(editor.locator(".unreached")).toHaveText(["end()"]);
});
