import { spawnSync } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { phone, test, wildCard } from "./fixtures";
import { binary } from "./server";
import { Studio } from "./studio";

/** A game in which the first player says one word, after which the given line runs. */
function oneWord(word: string, then = "win(players[0])") {
  const text = `game("One word", players = 2)
deck = zone(cards(rank = range(2)), seen_by = NOBODY)
def main():
    ask(players[0], "Say it", action("${word}"))
    ${then}
`;
  return { name: "word.star", text };
}

test("studio: publishing rules with mistakes lists them, and each leads to its line", async ({ guest }) => {
  const ann = await guest("Ann");
  const studio = new Studio(ann);
  await studio.import(oneWord("go", "shuffle(dekc)\n    wim(players[0])"));
  await studio.submit();
  await expect(ann.alert.getByRole("listitem")).toHaveText([/^Line 5.*"deck"/, /^Line 6.*"win"/]);
  await studio.expectAccessible();
  await ann.alert.getByRole("button", { name: "Line 6" }).click();
  await expect(studio.text).toBeFocused();

  await studio.replaceWith({ name: "cut.json", text: '{\n  "classes": {\n    "card": ,' });
  await expect(studio.problems).toHaveText([/^Line 3/]);

  await studio.replaceWith(oneWord("go"));
  await studio.submit();
  await expect(studio.dialog.getByRole("status")).toHaveText("Version 1 is published.");
});

test("studio: an unfinished WildCard export is refused with the flows of its faults", async ({ guest }) => {
  const unfinished = wildCard("test.json");
  const ann = await guest("Ann", phone);
  const studio = new Studio(ann);
  await studio.import(unfinished);
  await expect(studio.name).toHaveValue("test");
  await studio.submit();
  await expect(ann.alert).toBeInViewport();
  await expect(ann.alert).toContainText(/match_flow, node \d+/);
});

test("studio: how to play is kept before publishing, shown in both languages, and fetches nothing", async ({
  guest,
}) => {
  const ann = await guest("Ann");
  const studio = new Studio(ann);
  await studio.import(oneWord("go"));
  await ann.button("Publish").click();
  await ann.page.getByLabel("How to play, in English").fill("Say **go**. ![map](/map.png) [More](/more) <b>now</b>");
  await ann.page.getByLabel("How to play, in Chinese").fill("说走就走");
  await ann.page.getByLabel("Format it as Markdown").check();
  await ann.page.reload();
  await studio.publish();
  const page = ann.page.locator("#how-to-play");
  await expect(page.locator("strong")).toHaveText("go");
  await expect(page).toContainText("More <b>now</b>");
  await expect(page.locator("a, img, b")).toHaveCount(0);
  await ann.button("中文").click();
  await expect(page).toContainText("说走就走");
});

for (const encoding of ["utf8", "utf16le"] as const) {
  test(`table: a ${encoding} file with a byte-order mark and CRLF is published`, async ({ guest }) => {
    const ann = await guest("Ann");
    const { name, text } = oneWord("走");
    await ann.publish({ name, text: Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, encoding) });
    await expect(ann.heading("One word")).toBeVisible();
  });
}

test("table: a design is listed for others only if its author says so, until it is withdrawn", async ({ guest }) => {
  const design = (name: string) => ({
    name: "design.json",
    text: JSON.stringify({ language: 1, name, players: { min: 2, max: 2 }, functions: [{ name: "main", body: [] }] }),
  });
  const ann = await guest("Ann");
  await ann.publish(design("Kept"));
  const studio = new Studio(ann);
  await studio.import(design("Shared"));
  await studio.publish({ listed: true });

  const bo = await guest("Bo");
  await expect(bo.heading("Shared")).toBeVisible();
  await expect(bo.heading("Kept")).toBeHidden();
  await ann.button("Withdraw").click();
  await expect(ann.heading("Kept")).toBeVisible();
  await expect(ann.heading("Shared")).toBeHidden();
});

test("table: a match keeps its rules when a new version is published", async ({ guest, visitor }) => {
  const [ann, bo] = [await guest("Ann"), await visitor("Bo")];
  await ann.publish(oneWord("old"));
  const room = await ann.host([bo]);
  await expect(ann.prompt).toBeVisible();

  await ann.page.goto("/");
  await ann.heading("One word").click();
  await ann.link("Edit in the studio").click();
  const studio = new Studio(ann);
  await studio.replaceWith(oneWord("new", "win(players[1])"));
  await studio.submit();
  await expect(studio.dialog.getByRole("status")).toHaveText("Version 2 is published.");

  await ann.page.goto(room);
  await ann.submit("Old");
  await expect(ann.heading("You win!")).toBeVisible();
});

test("table: rules that fail a trial match are refused, with a scenario that replays it", async ({ guest }) => {
  const ann = await guest("Ann", phone);
  const file = oneWord("go", 'ask(players[1], "Then", action("stop"))\n    win(players[2 // len(deck[:0])])');
  const studio = new Studio(ann);
  await studio.import(file);
  await studio.submit();
  await expect(ann.alert).toContainText(/met a fault.*Line 6.*division by zero/);
  const trial = ann.region("The trial match");
  const moves = trial.getByRole("list", { name: "Moves" }).getByRole("listitem");
  await expect(moves).toHaveText(["Seat 0 go", "Seat 1 stop"]);

  await studio.expectAccessible();
  const scenario = await studio.download("Download the scenario");
  const command = await trial.getByText(/^baize test/).innerText();
  await ann.button("Close").click();
  await ann.button("Files").click();
  for (const { name, text } of [scenario, await studio.download("Rule text (.star)")]) {
    await writeFile(test.info().outputPath(name), text);
  }
  const replay = spawnSync(command.replace("baize", `"${binary}"`), { shell: true, cwd: test.info().outputDir });
  expect(`${replay.stdout}${replay.stderr}`).toContain("division by zero");

  await studio.chooseFile(oneWord("go", 'while True: ask(players[1], "Again", action("go"))'));
  await studio.submit();
  await expect(ann.alert).toContainText("did not end");
  await expect(moves.last()).toHaveText("Seat 1 go");
});

test("table: losing the server during the trial matches is said in plain words", async ({ guest }) => {
  const ann = await guest("Ann");
  await ann.page.route("**/api/rules/drafts/*/publish*", (route) => route.abort());
  const studio = new Studio(ann);
  await studio.import(oneWord("go"));
  await studio.submit();
  await expect(ann.alert).toHaveText("The server cannot be reached.");
});

test("table: a fault too rare for the trial matches stops the match and names its line", async ({ guest }) => {
  const ann = await guest("Ann");
  const guess = 'ask(players[0], "Guess", action("guess", n = number(1, 1000000000))).n';
  await ann.publish(oneWord("go", `n = ${guess}\n    while n == 424242: pass`));
  await ann.button("Play now").click();
  await ann.submit("Go");
  await ann.prompt.getByRole("spinbutton").fill("424242");
  await ann.submit("Guess");
  await expect(ann.result).toContainText("A mistake in the rules stopped the match");
  await expect(ann.result).toContainText("line 6");
});
