import { expect } from "@playwright/test";
import { test } from "./fixtures";
import { Graph } from "./flow";
import { Studio } from "./studio";

for (const [board, piece, turn] of [
  ["Grid", "An owner for each cell", "Place a piece"],
  ["Track", "A pawn for each player", "Roll and move"],
] as const) {
  test(`a game on a ${board.toLowerCase()} is built with clicks alone, and plays to its end`, async ({ guest }) => {
    const ann = await guest("Ann");
    const studio = new Studio(ann);
    const graph = new Graph(ann.page);
    await studio.startEmpty();
    await ann.button(board).click();
    await ann.button("Next: say what happens").click();

    await graph.add("after", "The match starts", "Take turns");
    await expect(studio.verdict).toHaveText("1 problem");
    await ann.page.getByRole("button", { name: piece }).click();
    await expect(studio.verdict).toHaveText("No problems");

    await studio.tab("Test table");
    await ann.page.getByRole("button", { name: /^Add inside: Repeat while/ }).click();
    await ann.page.getByRole("option", { name: turn }).click();
    await expect(studio.pane("Test table").getByRole("region", { name: "Your turn" })).toBeVisible();
    await ann.button("Play it out").click();
    await expect(studio.pane("Test table").getByText("The game is a draw.")).toBeVisible();
  });
}
