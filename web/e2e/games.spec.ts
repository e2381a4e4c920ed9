import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { autoplay } from "./autoplay";
import { test, wildCard } from "./fixtures";
import { expectTidy } from "./geometry";
import { bundled } from "./server";
import { type Setup, screens, sitDown } from "./tables";

/** Tables of a telling size, and options that keep a match short. */
const setups: Record<string, Setup> = {
  blackjack: { playerCount: 5, options: { ROUNDS: "5" } },
  "crazy-eights": { playerCount: 5, options: { RESHUFFLES: "0" } },
  "go-fish": { playerCount: 6 },
  holdem: { playerCount: 6, options: { HANDS: "5" } },
  "oh-hell": { playerCount: 5 },
  "one-more-gust": { playerCount: 4 },
};

// To save time, games take turns at the screens, unless pictures of all are wanted.
const sizes = Object.entries(screens);

for (const [turn, id] of [...bundled, "war"].entries()) {
  for (const [screen, device] of sizes.filter((_, n) => process.env.SHOTS || n === turn % sizes.length)) {
    test(`table: ${id} is played to the end on a ${screen}`, async ({ visitor }) => {
      const game = id === "war" ? { design: JSON.parse(readFileSync(wildCard("war.json"), "utf8")) } : id;
      const ann = await visitor("Ann", device);
      const [own] = await sitDown(ann, game, setups[id]);
      const { match, moves } = await autoplay(ann, own, `${id}-${screen}`);

      expect(match.ending?.reason).toBe("completed");
      expect(moves).toBeGreaterThan(0);
      const ranked = match.players.toSorted((a, b) => a.place - b.place);
      await expect(ann.result.locator("tbody tr")).toContainText(ranked.map(({ username }) => username));
      if (screen === "phone") await ann.button("Hide the result").click();
      await expectTidy(ann.page, `ended/${id}-${screen}`);
    });
  }
}
