import { request } from "@playwright/test";
import i18next from "i18next";
import { expect, onTestFinished, test } from "vitest";
import type { Wire } from "../src/api/client";
import { clone, idOf, insert, type Slot, stamp } from "../src/studio/design/tree";
import { offers } from "../src/studio/flow/offers";
import { surroundings } from "../src/studio/flow/surroundings";
import { flow } from "../src/studio/words/flow";
import { Remote } from "./remote";
import { Server } from "./server";

const source = `game("Sample", players = 2)
stock = zone(cards(rank = range(1, 21)), seen_by = NOBODY)
middle = zone(seen_by = EVERYONE)
player(held = zone(seen_by = OWNER), score = 0)

def turn(p):
    p.score += 1

def main():
    for who in players:
        turn(who)
        tricks = [1]
`;

test("whatever the palette offers is made of the design's own names, and is right as it comes", async () => {
  const server = await Server.start();
  onTestFinished(() => server.remove());
  const remote = new Remote(await request.newContext({ baseURL: server.url }));
  await remote.call("user/guest", { username: "Ann" });
  await i18next.init({ lng: "en", resources: { en: { translation: { flow: flow.en } } } });
  const described = await remote.call<Wire["BuiltinEntry"][]>("studio/builtins");
  const builtins = new Map(described.map((builtin) => [builtin.name, builtin]));
  const { design } = await remote.call<Required<Wire["Graph"]>>("studio/graph", { source });
  const checked = (source: Wire["Design"]) => remote.call<Wire["Check"]>("studio/check", { source });

  const [loop] = design.functions[1]?.body?.map(idOf) ?? [];
  const slot: Slot = { flow: "main", parent: loop, branch: "body", index: 2 };
  const all = offers(design, "main", surroundings(design, slot, await checked(design)), { builtins, language: "en" });

  const callable = described.filter(({ kind }) => kind === "statement" || kind === "function");
  expect(all.map(({ id }) => id)).toEqual(expect.arrayContaining([...callable.map(({ name }) => name), "turn"]));
  expect(all.find(({ title }) => title === "Draw a card")?.statements).toMatchObject([
    { function: "move", arguments: [{ value: "stock[0]" }, { value: "who.held" }] },
  ]);
  const mistakes: string[] = [];
  for (const { title, statements } of all) {
    const { problems } = await checked(stamp(insert(design, slot, clone(design, statements))));
    mistakes.push(...problems.filter(({ warning }) => !warning).map(({ message }) => `${title}: ${message}`));
  }
  expect(mistakes).toEqual([]);
});
