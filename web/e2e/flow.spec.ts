import { expect } from "@playwright/test";
import type { Wire } from "../src/api/client";
import { test } from "./fixtures";
import { Graph } from "./flow";
import type { Player } from "./player";
import { Remote } from "./remote";
import { Studio } from "./studio";

const declarations = `game("Sample", players = 2)
deck = zone(cards(rank = range(1, 21)), seen_by = NOBODY)
table = zone(seen_by = EVERYONE)
player(hand = zone(seen_by = OWNER), score = 0)
`;

const sample = `${declarations}
def worth(card):
    return card.rank

def turn(p):
    card = ask_card(p, p.hand, "Play")
    p.score += worth(card)

def main():
    shuffle(deck)
    deal(deck, 3)
    for p in players:
        turn(p)
`;

const [begin, end] = ["The match starts", "The match ends"];
const [shuffle, deal] = ["Shuffle deck", "Deal 3 cards from deck to each player"];
const [loop, turn] = ["For each player p", "Do turn with p"];

/** Opens rule text as a new graph draft. */
async function open(ann: Player, source: string) {
  await ann.page.setViewportSize({ width: 1280, height: 1000 }); // nodes out of view are not drawn
  const remote = new Remote(ann.page.request);
  const { design } = await remote.call<Wire["Graph"]>("studio/graph", { source });
  const { id } = await remote.call<Wire["Draft"]>("rules/drafts", { name: "Sample", design });
  await ann.page.goto(`/studio/${id}`);
  const graph = new Graph(ann.page);
  await graph.node(shuffle).waitFor();
  const reads = (...sentences: string[]) => expect.poll(() => graph.sentences()).toEqual(sentences);
  const press = async (...keys: string[]) => {
    for (const key of keys) await ann.page.keyboard.press(key);
  };
  return { graph, studio: new Studio(ann), reads, press };
}

test("a graph is edited by keyboard alone, and shows a mistake on its node", async ({ guest }) => {
  const ann = await guest("Ann");
  const { graph, studio, reads, press } = await open(ann, sample);
  const main = async () => (await studio.source()).functions.find(({ name }) => name === "main")?.body;

  await graph.canvas.focus();
  await press("End", "a");
  await ann.page.keyboard.type("draw");
  await studio.expectAccessible();
  await press("Enter");
  const draw = "Move the top card of deck to p's hand";
  await reads(begin, shuffle, deal, loop, turn, draw, end);

  await press("Escape", "Alt+ArrowDown");
  await expect(graph.node(/^Move/)).toContainText("p exists only inside its loop");
  await expect(graph.functions.getByRole("img", { name: "1 error" })).toBeVisible();
  await studio.expectAccessible();
  await press("Control+z");
  await expect(studio.verdict).toHaveText("No problems");

  await press("Shift+ArrowUp", "i");
  await ann.page.keyboard.type("p.score < 5");
  await press("Escape");
  await expect(graph.canvas).toBeFocused();
  await reads(begin, shuffle, deal, loop, "If p's score is below 5", turn, draw, end);
  await expect.poll(main).toMatchObject([{}, {}, { body: [{ kind: "if", body: [{ function: "turn" }, {}] }] }]);

  await press("ArrowDown", "ArrowDown", "Control+x", "ArrowRight", "Control+v");
  await expect.poll(main).toMatchObject([{}, {}, { body: [{ body: [{}], else: [{ function: "move" }] }] }]);

  await press("ArrowUp", "ArrowUp", "Delete");
  await reads(begin, shuffle, deal, loop, end);
});

test("nodes are dragged to other wires, boxed, and pasted into another draft with ids of their own", async ({
  guest,
}) => {
  const ann = await guest("Ann");
  const { graph, studio, reads, press } = await open(ann, sample);

  await graph.drag(graph.node(shuffle), graph.plus("inside", loop));
  await reads(begin, deal, loop, shuffle, turn, end);
  await graph.drag(graph.node(loop), graph.plus("after", begin));
  await reads(begin, loop, shuffle, turn, deal, end);
  await graph.drag(graph.node(loop), graph.plus("after", shuffle));
  await reads(begin, loop, shuffle, turn, deal, end);

  await graph.box(loop, deal);
  await expect(graph.panel.getByRole("heading")).toHaveText("4 nodes");
  await graph.tool("Copy").click();
  await studio.saved();

  await open(ann, sample);
  await graph.add("after", begin, "Paste 2 copied nodes");
  await press("Control+d");
  const made = async () => JSON.stringify(await studio.source()).match(/"node":"[^"]+"/g) ?? [];
  await expect.poll(made).toHaveLength(7 + 4 + 4);
  expect(new Set(await made()).size).toBe(15);
  await expect(studio.verdict).toHaveText("No problems");
});

test("a function is opened from its call, and renamed along with its uses", async ({ guest }) => {
  const ann = await guest("Ann");
  const { graph, studio, reads, press } = await open(ann, sample);

  await ann.button("Open turn").click();
  await ann.button("Open worth").click();
  await graph.pick("To do worth with card");
  await graph.field("Name of the function").fill("deck");
  await expect(graph.panel).toContainText("Something else has this name.");
  await graph.field("Name of the function").fill("card value");
  await press("Enter");
  await graph.field("Parameter 1").fill("c");
  await graph.field("What it does").fill("A card is worth its rank.");
  await reads("To do card_value with c", "Give back c's rank");
  await expect(graph.nodes.first()).toContainText("A card is worth its rank.");
  await studio.expectAccessible();
  await graph.tool("turn").click();
  await expect(ann.button("Open card_value")).toBeVisible();
  await expect(studio.verdict).toHaveText("No problems");

  await ann.button("New function").click();
  await ann.page.keyboard.type("refill\n");
  await graph.tool("Add a parameter").click();
  await graph.open("main");
  await graph.add("after", turn, "refill");
  await reads(begin, shuffle, deal, loop, turn, "Do refill with p", end);
  await graph.open("refill");
  await graph.pick(/^To do/);
  await graph.tool("Delete this function").click();
  await expect(graph.node("Do refill with p")).toContainText("there is no function refill");
});

test("a text draft's graph is read in either language, and cannot be changed", async ({ guest }) => {
  const ann = await guest("Ann");
  const [studio, graph] = [new Studio(ann), new Graph(ann.page)];
  await studio.import({ name: "sample.star", text: sample });
  await studio.tab("Flow");
  await graph.pick(deal);
  await expect(graph.panel).toContainText("deal(deck, 3)");
  await ann.page.keyboard.press("Delete");
  await expect(graph.plus("after", deal)).toHaveCount(0);
  await ann.page.getByRole("button", { name: "中文" }).click();
  await expect(ann.page.getByRole("group", { name: /给每位玩家发 3 张牌/ })).toBeVisible();
});

test("a function of a thousand nodes draws only those in view", async ({ guest }) => {
  const ann = await guest("Ann");
  const steps = Array.from({ length: 500 }, (_, n) => `    if len(deck) == ${n}:\n        players[0].score += ${n}\n`);
  const { graph, press } = await open(ann, `${declarations}def main():\n    shuffle(deck)\n${steps.join("")}`);
  await graph.canvas.focus();
  await press("End");
  await expect(graph.node(/^Add 499/)).toBeInViewport();
  expect(await graph.canvas.locator(".flow-card, .flow-slot").count()).toBeLessThan(100);
});
