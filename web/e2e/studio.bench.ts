import { expect } from "@playwright/test";
import type { Wire } from "../src/api/client";
import { test } from "./fixtures";
import { Graph } from "./flow";
import type { Player } from "./player";
import { Remote } from "./remote";
import { Studio } from "./studio";

function report(what: string, times: number[]) {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share: number) => sorted[Math.floor(share * (sorted.length - 1))]?.toFixed(0);
  console.log(`${what}: median ${at(0.5)} ms, 95% within ${at(0.95)} ms, worst ${at(1)} ms, of ${times.length}`);
}

/** Times a key that makes a mistake, until the frame in which the problem is listed. Mend takes the mistake back. */
async function timeMistakes(ann: Player, key: string, mend: () => Promise<void>) {
  const times: number[] = [];
  while (times.length < 21) {
    await expect(new Studio(ann).verdict).toHaveText("No problems");
    const watch = await ann.region("Problems").evaluateHandle((problems) => {
      let edited = 0;
      addEventListener("keydown", ({ timeStamp }) => (edited = timeStamp), { capture: true, once: true });
      const delay = new Promise<number>((resolve) => {
        const look = () =>
          problems.querySelector("li") ? resolve(performance.now() - edited) : requestAnimationFrame(look);
        look();
      });
      return { delay };
    });
    await ann.page.keyboard.press(key);
    times.push(await watch.evaluate(({ delay }) => delay));
    await mend();
  }
  return times;
}

test("Hearts as text", async ({ visitor }) => {
  const ann = await visitor("Ann");
  const studio = new Studio(ann);
  await studio.fork("Hearts", "text");
  await studio.append("\nWRONG = 1");
  report("From a key to its error", await timeMistakes(ann, "+", () => ann.page.keyboard.press("Backspace")));
});

test("a graph of 1,000 nodes", async ({ guest }) => {
  const ann = await guest("Ann");
  const { keyboard, mouse } = ann.page;
  const steps = Array.from({ length: 499 }, (_, n) => `    if len(deck) == ${n}:\n        players[0].score += ${n}\n`);
  const source = `game("Large", players = (2, 4))
deck = zone(cards(rank = range(1, 21)), seen_by = NOBODY)
player(score = 0)

def main():
    bonus = 7
    players[1].score += bonus
${steps.join("")}`;
  const remote = new Remote(ann.page.request);
  const { design } = await remote.call<Wire["Graph"]>("studio/graph", { source });
  const { id } = await remote.call<Wire["Draft"]>("rules/drafts", { name: "Large", design });
  await ann.page.goto(`/studio/${id}`);
  const graph = new Graph(ann.page);
  const select = async () => {
    await graph.node(/bonus to 7/).click();
    await graph.canvas.focus();
  };

  await select();
  const mend = async () => {
    await keyboard.press("Control+z");
    await select();
  };
  report("From a key to its error", await timeMistakes(ann, "Delete", mend));

  await graph.canvas.hover();
  const frames = await ann.page.evaluateHandle(() => {
    const stamps: number[] = [];
    const note = (stamp: number) => stamps.push(stamp) && requestAnimationFrame(note);
    requestAnimationFrame(note);
    return stamps;
  });
  for (let turn = 0; turn < 300; turn++) await mouse.wheel(0, 60);
  const stamps = await frames.jsonValue();
  await expect(graph.node(/bonus to 7/)).toBeHidden();
  report(
    "A frame while panning",
    stamps.slice(1).map((stamp, i) => stamp - (stamps[i] ?? 0)),
  );
});
