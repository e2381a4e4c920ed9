import { expect, type Page } from "@playwright/test";
import { walk } from "../src/studio/design/tree";
import { test } from "./fixtures";
import { Graph } from "./flow";
import { asked } from "./seat";
import { Studio } from "./studio";

/**
 * Counts gestures as the page receives them, so that no helper can hide one: each press of the pointer, which begins a
 * click or a drag, each key, and each field that is filled.
 */
async function countGestures(page: Page) {
  await page.evaluate(() => {
    for (const type of ["pointerdown", "keydown", "input"]) {
      addEventListener(type, () => (sessionStorage.gestures = Number(sessionStorage.gestures ?? 0) + 1), true);
    }
  });
  return () => page.evaluate(() => Number(sessionStorage.gestures));
}

const ranks = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"];

test("War is built from nothing in a few gestures, playtested, published and played", async ({ guest, visitor }) => {
  const ann = await guest("Ann");
  const [studio, graph] = [new Studio(ann), new Graph(ann.page)];
  const gestures = await countGestures(ann.page);

  await studio.startEmpty();
  await studio.name.fill("War");
  for (const part of ["Standard deck", "A hand for each player", "A pile on the table", "A score for each player"]) {
    await ann.button(part).click();
  }

  await studio.tab("Flow");
  await graph.add("after", "The match starts", "Shuffle");
  await graph.add("after", "Shuffle deck", "Deal");
  await graph.add("after", "Deal 5 cards from deck to each player", "Repeat a few times");
  await graph.field("Times").fill("5");
  await graph.add("inside", "Repeat 5 times", "For each player");
  await graph.add("inside", "For each player p", "Play a card");
  await graph.add("after", "For each player p", "If");
  await graph.field("Condition").fill("table[0].rank > table[1].rank");
  await graph.add("inside", "If", "Score points");
  await graph.add("otherwise", "If", "If");
  await graph.field("Condition").fill("table[1].rank > table[0].rank");
  await graph.add("inside", "Otherwise, if", "Score points");
  await graph.field("Variable").fill("players[1].score");
  await graph.add("after", "If", "Move cards");
  await graph.field("Cards").fill("table");
  await graph.field("To").fill("deck");
  await expect(studio.verdict).toHaveText("No problems");

  const { functions } = await studio.source();
  // With its statements, a function is drawn with a node at each end.
  const nodes = functions.reduce((count, { body }) => count + [...walk(body)].length + 2, 0);
  const toBuild = await gestures();
  expect(nodes).toBeLessThanOrEqual(15);

  await studio.tab("Playtest");
  await ann.button("Run playtest").click();
  await expect(studio.pane("Playtest").getByRole("status")).toHaveText("The playtest is done.");
  await expect(studio.pane("Playtest")).toContainText("Every game ended, without a fault.");
  await studio.publish();
  const inAll = await gestures();
  console.log(
    `War has ${nodes} nodes. It takes ${toBuild} gestures to build, and ${inAll} with playtest and publishing.`,
  );
  expect(inAll).toBeLessThanOrEqual(60);

  const bob = await visitor("Bob");
  await ann.host([bob]);
  const scores = new Map([ann, bob].map((player) => [player, 0]));
  for (let round = 0; round < 5; round++) {
    const played = [];
    for (let turn = 0; turn < 2; turn++) {
      const player = await asked([ann, bob]);
      const [card = ""] = await player.cards();
      played.push({ player, rank: ranks.indexOf(card.split(" ")[0] ?? "") });
      await player.play();
    }
    const [high, low] = played.toSorted((a, b) => b.rank - a.rank);
    expect(low?.rank).toBeGreaterThanOrEqual(0);
    if (high && high.rank !== low?.rank) scores.set(high.player, (scores.get(high.player) ?? 0) + 1);
  }
  for (const [player, score] of scores) {
    const other = player === ann ? bob : ann;
    const row = other.result.getByRole("row").filter({ hasText: player.name });
    await expect(row.getByRole("cell").last()).toHaveText(`${score}`);
  }
});
