import { spawnSync } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { expectAccessible } from "./accessible";
import { phone, test } from "./fixtures";
import type { Player } from "./player";
import { binary } from "./server";

const layAndDraw = `game("Lay and Draw", players = 2)
Suit = enum("clubs", "diamonds", "spades", "hearts")
Rank = enum("9", "10", "J", "Q", "K", "A")
deck = zone(cards(suit = Suit, rank = Rank), seen_by = NOBODY)
table = zone(seen_by = EVERYONE)
player(hand = zone(seen_by = OWNER), score = 0)

def main():
    shuffle(deck)
    deal(deck, 3)
    for turn in range(2):
        for p in players:
            move(ask_card(p, p.hand, "Lay a card"), table)
            p.score += 1
        deal(deck, 1)
`;

// Each of its moves is the only one there is, so the match is over in a moment.
const count = `game("Count", players = 2)
counted = 0

def main():
    for n in range(130):
        ask(players[1], "Count", action("count"))
        counted += 1
`;

async function post(player: Player, path: string, data = {}) {
  const reply = await player.page.request.post(`/api${path}`, { data });
  await expect(reply).toBeOK();
  return (await reply.json()).data;
}

async function publish(player: Player, design: string) {
  const draft = await post(player, "/rules/drafts", { name: "Trial", playerCount: 2, design });
  return (await post(player, `/rules/drafts/${draft.id}/publish`)).ruleId;
}

test("table: two people take a move back, then replay and export the match", async ({ guest }) => {
  const [ann, bo] = [await guest("Ann"), await guest("Bo", phone)];
  const { code } = await post(ann, "/room/create", { ruleId: await publish(ann, layAndDraw) });
  await post(bo, "/room/join", { code });
  await post(bo, "/room/current/ready", { isReady: true });
  const { gameSessionId } = await post(ann, "/room/current/start");
  for (const { page } of [ann, bo]) await page.goto(`/room/${code}`);

  const dealt = await ann.cards();
  await ann.play();
  await ann.button("Take back").click();
  await expect(ann.region("Take-back")).toContainText(/Waiting for \W*Bo/);
  await expect(bo.region("Take-back")).toContainText(/Ann\W* asks to take back their last move/);
  await expectAccessible(bo.page);
  await bo.button("Allow").click();
  await expect(ann.page.getByText("Your move was taken back.")).toBeVisible();
  await expect.poll(() => ann.cards()).toEqual(dealt);
  await expect(bo.prompt).toBeHidden();

  await ann.play();
  await ann.button("Take back").click();
  await bo.button("Decline").click();
  await expect(ann.page.getByText("The take-back was declined.")).toBeVisible();
  await bo.play();
  await ann.play();
  await ann.button("Take back").click();
  await expect(bo.region("Take-back")).toBeVisible();
  await bo.play();
  await expect(bo.region("Take-back")).toBeHidden();

  await ann.page.goto(`/history/${gameSessionId}`);
  const shows = (card: string) => ann.page.getByRole("img", { name: card, exact: true }).first();
  const kept = dealt.at(-1) ?? "";
  await expect(shows(kept)).toBeVisible();
  await ann.page.keyboard.press("ArrowRight");
  await ann.page.getByLabel("View").selectOption("1");
  await expect(shows(kept)).toBeHidden();
  await expect(ann.page).toHaveURL(/move=1&view=1$/);
  await ann.page.reload();
  await expect(ann.page.getByText("Move 1 of 4")).toBeVisible();
  await expect(ann.page.getByLabel("View")).toHaveValue("1");
  await expectAccessible(ann.page);
  await ann.button("Play").click();
  await expect(ann.result).toContainText("Bo");
  await expect(ann.button("Play")).toBeVisible();

  await ann.button("Export").click();
  const saving = ann.page.waitForEvent("download");
  await ann.page.getByRole("button", { name: /^Download/ }).click();
  const download = await saving;
  await download.saveAs(test.info().outputPath(download.suggestedFilename()));
  await writeFile(test.info().outputPath("lay.star"), layAndDraw);
  const command = await ann.page.getByText(/^baize test/).innerText();
  const run = spawnSync(binary, command.replace("RULES", "lay.star").split(" ").slice(1), {
    cwd: test.info().outputDir,
  });
  expect(`${run.stdout}${run.stderr}`).toBe("1 scenario passed.\n");
});

test("table: a long replay fetches only the moves around the one that it shows", async ({ guest }) => {
  const ann = await guest("Ann");
  const { code, gameSessionId } = await post(ann, "/room/play-now", { ruleId: await publish(ann, count) });
  await ann.page.goto(`/room/${code}`);
  await expect(ann.result).toBeVisible();

  const fetched: (string | null)[] = [];
  ann.page.on("request", (request) => {
    if (request.url().includes("/api/replays/")) fetched.push(new URL(request.url()).searchParams.get("from"));
  });
  await ann.page.goto(`/history/${gameSessionId}?move=129`);
  await ann.button("Next").click();
  await expect(ann.result).toBeVisible();
  expect(fetched).toEqual(["76"]);
  await ann.page.goto(`/history/${gameSessionId}?move=9999`);
  await expect(ann.page.getByText("Move 130 of 130")).toBeVisible();
  await ann.page.keyboard.press("Home");
  await expect(ann.page.getByText("Move 0 of 130")).toBeVisible();
  await expect(ann.result).toBeHidden();
});
