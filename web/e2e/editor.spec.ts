import { readFile } from "node:fs/promises";
import { expect, type Route } from "@playwright/test";
import { phone, test, wildCard } from "./fixtures";
import { Graph } from "./flow";
import { Studio } from "./studio";

const misspelt = {
  language: 1,
  name: "Misspelt",
  players: { min: 2, max: 2 },
  variables: [{ name: "pot", owner: "table", seenBy: "everyone", initial: "0" }],
  functions: [
    { name: "main", body: [{ kind: "call", function: "finish" }] },
    { name: "finish", body: [{ kind: "call", function: "win", arguments: [{ value: "playrs" }] }] },
  ],
};

test("studio: a stranger on a phone starts from a template, and renames, copies and deletes it", async ({
  visitor,
}) => {
  const ann = await visitor("Ann", phone);
  const studio = new Studio(ann);
  await ann.page.goto("/");
  await studio.startTemplate("Dice race");
  await expect(studio.verdict).toHaveText("No problems");
  await studio.expectAccessible();
  await studio.tab("Test table");
  await expect(studio.pane("Flow")).toBeHidden();
  expect(await ann.page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBe(0);

  await ann.link("All drafts").click();
  const drafts = ann.region("Your drafts").getByRole("listitem");
  await ann.button("Rename").click();
  await ann.page.getByLabel("Name of the game").fill("Dash");
  await ann.page.keyboard.press("Enter");
  await ann.button("Copy").click();
  await expect(drafts.getByRole("link")).toHaveText(["Dash (copy)", "Dash"]);
  await drafts.last().getByRole("button", { name: "Delete" }).click();
  await expect(drafts).toHaveCount(1);
  await ann.link("Dash (copy)").click();
  await studio.publish();
  await expect(ann.heading("Dash (copy)")).toBeVisible();
  await expect(ann.page.locator("#how-to-play")).toContainText("stumble");
});

test("studio: typing undoes as one step, among the graph's, by keys and by buttons", async ({ visitor }) => {
  const ann = await visitor("Ann");
  const [studio, graph] = [new Studio(ann), new Graph(ann.page)];
  await studio.startTemplate("Trick game");
  const start = await studio.source();
  await graph.pick(/^Shuffle/);
  await ann.page.keyboard.press("Delete");
  await studio.name.press("End");
  await ann.page.keyboard.type(" two");
  const end = await studio.source();
  expect(end.functions[0]?.body).toHaveLength((start.functions[0]?.body.length ?? 0) - 1);

  await ann.page.keyboard.press("ControlOrMeta+z");
  await expect(studio.name).toHaveValue("Trick game");
  await expect(graph.node(/^Shuffle/)).toBeHidden();
  await studio.tab("Parts");
  await ann.button("Undo").click();
  await expect(graph.node(/^Shuffle/)).toBeVisible();
  await expect(ann.button("Undo")).toBeDisabled();
  expect(await studio.source()).toEqual(start);
  await ann.page.keyboard.press("ControlOrMeta+Shift+z");
  await ann.button("Redo").click();
  expect(await studio.source()).toEqual(end);
});

test("studio: a problem leads to its node or its part", async ({ visitor }) => {
  const ann = await visitor("Ann");
  const [studio, graph] = [new Studio(ann), new Graph(ann.page)];
  await studio.import({
    name: "design.JSON",
    text: `\ufeff${JSON.stringify(misspelt, null, 1).replaceAll("\n", "\r\n")}`,
  });
  await studio.tab("Parts");
  await studio.problems.getByRole("button", { name: /^finish .*"players"/ }).click();
  await expect(graph.panel).toContainText("playrs");

  const variables = [{ ...misspelt.variables[0], initial: "nought" }];
  await studio.replaceWith({ name: "design.json", text: JSON.stringify({ ...misspelt, variables }) });
  await studio.problems.getByRole("button", { name: /^pot / }).click();
  await expect(
    studio
      .pane("Parts")
      .getByText(/nought is not known/)
      .first(),
  ).toBeInViewport();
});

test("studio: a mistake shows as it is typed, and a late answer is dropped", async ({ visitor }) => {
  const ann = await visitor("Ann");
  const studio = new Studio(ann);
  await studio.fork("Hearts", "text");
  await studio.append("\nWRONG = 1");

  await expect(studio.verdict).toHaveText("No problems");
  await ann.page.keyboard.press("+");
  await expect(studio.problems).toHaveCount(1);
  await ann.page.keyboard.press("Backspace");

  await expect(studio.verdict).toHaveText("No problems");
  const held: Route[] = [];
  await ann.page.route("**/api/studio/check", (route) =>
    route.request().postData()?.includes("WRONG = 1+") ? held.push(route) : route.continue(),
  );
  await ann.page.keyboard.press("+");
  await expect.poll(() => held.length).toBe(1);
  await ann.page.keyboard.press("Backspace");
  await expect(studio.verdict).toHaveText("No problems");
  await held[0]?.continue();
  await studio.saved();
  await expect(studio.problems).toHaveCount(0);
});

test("studio: text is seen and copied as a graph, which goes out as files that come in again", async ({ visitor }) => {
  const ann = await visitor("Ann");
  const [studio, graph] = [new Studio(ann), new Graph(ann.page)];
  await studio.fork("Tic-tac-toe", "text");
  await studio.tab("Flow");
  await expect(graph.nodes.first()).toBeVisible();
  await expect(graph.canvas.getByRole("button", { name: /^Add / })).toHaveCount(0);
  await ann.button("Edit a copy as a graph").click();
  await expect(studio.name).toHaveValue("Tic-tac-toe, my way (copy)");
  await studio.tab("Text");
  await expect(studio.text).toContainText("def main():");

  await expect(studio.verdict).toHaveText("No problems");
  const design = await studio.source();
  await ann.button("Files").click();
  await studio.chooseFile({ name: "old.star", text: Buffer.from([0x23, 0xc5, 0xc6]) });
  await expect(ann.alert).toContainText("Save it as plain text in UTF-8");
  await studio.expectAccessible();
  const [json, text] = [await studio.download("Design (.json)"), await studio.download("Rule text (.star)")];
  await ann.button("Close").click();
  await studio.import(json);
  expect(await studio.source()).toEqual(design);
  await studio.import(text);
  await expect(studio.verdict).toHaveText("No problems");
  await expect(studio.name).toHaveValue(design.name);
});

test("studio: a WildCard export opens as a graph, and stays as it was when a copy is edited", async ({ visitor }) => {
  const war = wildCard("war.json");
  const ann = await visitor("Ann");
  const [studio, graph] = [new Studio(ann), new Graph(ann.page)];
  await studio.import(war);
  await expect(graph.nodes.first()).toBeVisible();
  await studio.name.fill("War");
  await ann.button("Edit a copy as a graph").click();
  await expect(studio.name).toHaveValue("War (copy)");
  await expect(studio.verdict).toHaveText("No problems");
  expect(await studio.source()).toMatchObject({ language: 1 });

  await ann.page.goBack();
  await expect(studio.name).toHaveValue("War");
  await ann.button("Files").click();
  expect((await studio.download("WildCard export (.json)")).text).toBe((await readFile(war, "utf8")).trim());
});
