import { readFile } from "node:fs/promises";
import { type APIRequestContext, expect, type Page, request } from "@playwright/test";
import { expectAccessible } from "./accessible";
import { test } from "./fixtures";
import { Remote } from "./remote";

const password = "correct horse";

const whole = { status: "completed", activeDurationMs: 60_000, trackingDurationMs: 57_000 };

function fruit(cutCount: number) {
  return { ...whole, mode: "fruit", score: 10 * cutCount, summary: { cutCount, missCount: 4, maxCombo: 1 } };
}

const exercise = {
  ...whole,
  mode: "baduanjin",
  status: "aborted",
  score: null,
  summary: {
    forms: [
      { action: "tuotian", completedStages: 2, completed: false },
      { action: "danju", completedStages: 0, completed: false },
    ],
  },
  attempts: [
    { action: "tuotian", stage: "ready", heldMs: 500, completed: true },
    { action: "tuotian", stage: "raise", heldMs: 500, completed: true },
    { action: "tuotian", stage: "hold", heldMs: 1400, completed: false },
    { action: "tuotian", stage: "hold", heldMs: 300, completed: false },
  ],
};

/** Signs up, or enters as a guest, and gives the calls that a game would make. */
async function enter(http: APIRequestContext, username: string, email?: string) {
  const remote = new Remote(http);
  await remote.call(email ? "user/register" : "user/guest", { username, email, password });
  const { csrfToken } = await remote.call<{ csrfToken: string }>("user/csrf");
  async function write(method: string, path: string, data?: object) {
    const headers = { "X-CSRF-Token": csrfToken };
    await expect(await http.fetch(`/api/motion/${path}`, { method, data, headers })).toBeOK();
  }
  async function play(result: { mode: string }, save = true) {
    const sessionId = crypto.randomUUID();
    await write("POST", "sessions", { sessionId, mode: result.mode });
    await write("PUT", `sessions/${sessionId}/consent`, { camera: true, save });
    await write("POST", `sessions/${sessionId}/start`);
    await write("POST", `sessions/${sessionId}/results/${result.mode}`, result);
    if (save) await write("POST", `sessions/${sessionId}/save`);
  }
  return { write, play };
}

function tab(page: Page, name: string) {
  return page.getByRole("navigation", { name: "Motion" }).getByRole("link", { name }).click();
}

test("a guest signs in to save a motion result, and joins the leaderboard", async ({ visitor, server }) => {
  const elsewhere = () => request.newContext({ baseURL: server.url });
  const hostile = "<b>مرحبا</b> 很长很长很长很长很长很长很长的名字";
  const rival = await enter(await elsewhere(), hostile, "rival@example.org");
  await rival.play(fruit(71));
  await rival.write("PUT", "leaderboard", { listed: true });
  await (await enter(await elsewhere(), "Mover", "mover@example.org")).play(fruit(5));

  const { page } = await visitor("Mover", { viewport: { width: 390, height: 844 } });
  await page.goto("/motion");
  await expect(page.getByRole("link", { name: "Fruit slicing" })).toHaveAttribute("href", "/motion/play/fruit");
  await expect(page.getByText("No video is sent")).toBeVisible();
  await expectAccessible(page);

  await (await enter(page.request, "Guest")).play(fruit(70), false);
  await page.goto("/motion/history");
  await page.getByRole("region", { name: "Not saved yet" }).getByRole("link", { name: "700 points" }).click();
  const save = page.getByRole("button", { name: "Sign in to save" });
  await save.click();
  await expect(page.getByRole("dialog"), "without consent").toBeHidden();
  await page.getByLabel("Keep this result in my account").check();
  await save.click();
  const form = page.getByRole("dialog").getByRole("region", { name: "Sign in" });
  await form.getByRole("textbox").first().fill("Mover");
  await form.getByLabel("Password").fill(password);

  // A save that fails is not shown as saved, and can be tried again.
  await page.route("**/save", (route) => route.abort(), { times: 1 });
  await form.getByRole("button", { name: "Sign in" }).click();
  await expect(page.getByRole("alert")).toHaveText("The server cannot be reached.");
  await expect(page.getByText("Saved to your history.")).toBeHidden();
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await expect(page.getByText("Saved to your history.")).toBeFocused();
  await expect(page.getByText("New personal best")).toBeVisible();

  const optIn = page.getByLabel("Show me on the leaderboards");
  await optIn.check();
  await expect(page.getByText(/You are No\. \d+, with a best of 700 points/)).toBeVisible();
  await tab(page, "Leaderboard");
  const leaders = page.getByRole("region", { name: "Fruit slicing" }).getByRole("rowheader");
  await expect(leaders).toContainText([hostile, "Mover"]);
  await expectAccessible(page);
  await optIn.uncheck();
  await expect(leaders.filter({ hasText: "Mover" })).toBeHidden();
  await rival.write("PUT", "leaderboard", { listed: false }); // other tests share the server
});

test("saved motion results are listed, plotted, exported and removed", async ({ visitor }) => {
  const { page } = await visitor("Ann", { colorScheme: "dark", timezoneId: "Asia/Shanghai" });
  const ann = await enter(page.request, "=1+1", "formula@example.org");
  await Promise.all(Array.from({ length: 20 }, (_, n) => ann.play(fruit(n + 1))));
  await ann.play(fruit(21));
  await ann.play(exercise);

  await page.goto("/motion/statistics");
  const statistics = page.getByRole("region", { name: "Fruit slicing" });
  await expect(statistics.getByRole("definition")).toHaveText(["21", "21", /^21 min/, "210", "110"]);
  await expect(statistics.locator("figure rect").last()).toHaveAttribute("height", "52.5%");
  await expectAccessible(page);

  await tab(page, "History");
  const rows = page.getByRole("region", { name: "Saved results" }).getByRole("listitem");
  await expect(rows).toHaveCount(20);
  await page.getByRole("button", { name: "Show older results" }).click();
  await expect(rows).toHaveCount(22);
  await page.getByLabel("Game").selectOption("Baduanjin");
  await expect(rows).toHaveText([/Not finished.*2\/8 stages/]);
  await page.getByRole("button", { name: "Export as CSV" }).click();
  await expect(page.getByText("1 result is ready")).toBeVisible();
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Download" }).click(),
  ]);
  expect(await readFile(await file.path(), "utf8")).toMatch(/^.*\r\n[^,]+,'=1\+1,baduanjin,.*,2,0\r\n$/);

  await rows.click();
  await expect(page.getByRole("row", { name: /^Hold 2 1\.4 secs? \/ 2 sec/ })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Remove from my history" }).click();
  await expect(page.getByRole("region", { name: "Not saved yet" }).getByRole("listitem")).toHaveText([/Baduanjin/]);
  await expect(rows.first()).toContainText("210 points");

  await page.getByLabel("Period").selectOption("Choose dates…");
  await page.getByLabel("First day").fill("2020-01-01");
  await expect(page.getByRole("alert")).toContainText("366 days");
  await page.getByLabel("Last day").fill("2020-12-31");
  await expect(page.getByText("no saved results")).toBeVisible();
});
