// What the studio's fields say and offer, given what the real checker knows.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { request } from "@playwright/test";
import i18next from "i18next";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { nodes } from "../src/studio/design/tree";
import type { Builtin, Check, Design } from "../src/studio/design/types";
import { withArgument } from "../src/studio/fields/arguments";
import { complete } from "../src/studio/fields/complete";
import { offersFor } from "../src/studio/fields/offers";
import { say } from "../src/studio/fields/say";
import { resolve, type Scope, scopesOf } from "../src/studio/fields/scope";
import { suggest, take } from "../src/studio/fields/suggest";
import { parse } from "../src/studio/fields/syntax";
import { fields } from "../src/studio/words/fields";
import { Remote } from "./remote";
import { bundled, Server } from "./server";

const eights = readFileSync(join(import.meta.dirname, "../../games/crazy-eights/crazy-eights.star"), "utf8");
const lastStep = "        p = after(p)\n";

let server: Server;
let remote: Remote;
let builtins: Builtin[];
/** At the last step of a turn of Crazy Eights, where there is a player p and a card. */
let scope: Scope;

const check = (source: string) => remote.call<Check>("studio/check", { source });

beforeAll(async () => {
  await i18next.init({ lng: "en", resources: { en: { translation: { fields: fields.en } } } });
  server = await Server.start();
  remote = new Remote(await request.newContext({ baseURL: server.url }));
  await remote.call("user/guest", { username: "Ann" });
  builtins = await remote.call("studio/builtins");
  const line = eights.slice(0, eights.indexOf(lastStep)).split("\n").length;
  scope = scopesOf(await check(eights), [{ name: "deck", owner: "table", seenBy: "nobody" }], builtins)({ line });
});

afterAll(async () => {
  await remote.leave();
  await server.remove();
});

describe("saying", () => {
  test.each([
    ["p.hand", "p's hand", "p的手牌"],
    ["deck[0]", "the top card of deck", "牌堆顶上的牌"],
    ["discard[0]", "the first card of discard", "弃牌的第一张牌"],
    ["discard[-1].rank", "the rank of the last card of discard", "弃牌的最后一张牌的点数"],
    [
      '[c for c in p.hand if c.suit == "hearts"]',
      "the cards in p's hand whose suit is hearts",
      "p的手牌中花色是红心的牌",
    ],
    ["players[roll(3) - 1]", "the player in seat (a roll from 1 to 3)", "(掷出的点数（1 到 3）) 号位玩家"],
    ["players[roll(len(players)) - 1]", "a random player", "随机一位玩家"],
    ['direction == "to the left"', "direction is “to the left”", "direction是“to the left”"],
    ["p + 1", "the player after p", "p的下家"],
    ["(p - 1).hand", "the hand of the player before p", "p的上家的手牌"],
    ["(stuck + 1) * 2", "(stuck + 1) × 2", "(stuck + 1) × 2"],
    ["len(deck) >= 2", "the number of cards in deck is at least 2", "牌堆的张数不小于2"],
    ["not deck and card", "deck is empty and card exists", "牌堆为空且card存在"],
    ["not (deck and stuck)", "not (deck is not empty and stuck is not 0)", "并非(牌堆不为空且stuck不是0)"],
    ["all([q.score < 9 for q in players])", "q's score is below 9 for every player q", "玩家q全都满足「q的得分小于9」"],
    ["playable(p) or p.hand", "playable(p), or failing that p's hand", "playable(p)，没有则取p的手牌"],
    [
      "sorted(deck, key = lambda c: c.rank)",
      "sorted(deck, key = lambda c: c.rank)",
      "sorted(deck, key = lambda c: c.rank)",
    ],
    ["p.hand[", "p.hand[", "p.hand["],
    ['"$1 {{x}}"', "$1 {{x}}", "$1 {{x}}"],
  ])("%s", async (code, english, chinese) => {
    onTestFinished(() => void i18next.changeLanguage("en"));
    expect(say(code, scope)).toBe(english);
    await i18next.changeLanguage("zh");
    expect(say(code, scope)).toBe(chinese);
  });
});

test.each(bundled)("every expression of %s can be read and said, and completed when half typed", async (game) => {
  const source = readFileSync(join(import.meta.dirname, `../../games/${game}/${game}.star`), "utf8");
  const { design } = await remote.call<{ design: Design }>("studio/graph", { source });
  const scopeAt = scopesOf(await remote.call("studio/check", { source: design }), design.zones, builtins);
  for (const { statement } of nodes(design)) {
    const scope = scopeAt(statement.at);
    for (const code of [statement.value, ...(statement.arguments ?? []).map(({ value }) => value)]) {
      if (!code) continue;
      expect(parse(code), code).toBeDefined();
      expect(say(code, scope), code).not.toMatch(/undefined|\$\d/);
      const half = code.slice(0, Math.ceil(code.length / 2));
      for (const { from, to } of suggest(half, half.length, scope, "any").suggestions) {
        expect(0 <= from && from <= to && to <= half.length, half).toBe(true);
      }
    }
  }
});

describe("offers", () => {
  const offered = (expects: string) => offersFor(resolve(expects, scope), scope).map(({ code }) => code);

  test("are of the type that is wanted, the nearest first", () => {
    expect(offered("player").slice(0, 3)).toEqual(["p", "p + 1", "p - 1"]);
    expect(offered("zone").slice(0, 4)).toEqual(["deck", "discard", "p.hand", "(p + 1).hand"]);
    expect(offered("Suit").slice(0, 6)).toEqual([
      '"clubs"',
      '"diamonds"',
      '"spades"',
      '"hearts"',
      "suit_to_play",
      "card.suit",
    ]);
    expect(offered("target")).toEqual(expect.arrayContaining(["stuck", "direction", "p.score"]));
    expect(offered("target")).not.toEqual(expect.arrayContaining(["card.suit"]));
  });

  test.each([
    ["player", "p = VALUE"],
    ["zone", "move(deck[0], VALUE)"],
    ["cards", "move(VALUE, deck)"],
    ["number", "stuck = VALUE"],
    ["Suit", "suit_to_play = VALUE"],
    ["truth", "stuck = 1 if VALUE else 2"],
  ])("for a %s all pass the checker", async (expects, step) => {
    const whole = offersFor(resolve(expects, scope), scope).filter(({ open }) => !open);
    const steps = whole.map(({ code }) => `        ${step.replace("VALUE", code)}\n`).join("");
    expect(whole.length).toBeGreaterThan(4);
    const { problems } = await check(eights.replace(lastStep, lastStep + steps));
    expect(problems.filter(({ warning }) => !warning)).toEqual([]);
  });
});

describe("completion", () => {
  // The cursor is at the bar.
  test.each([
    ["p.h|", "p.hand|"],
    ["(p + 1).sc|", "(p + 1).score|"],
    ["discard[-1].s| == 1", "discard[-1].suit| == 1"],
    ["card.suit == he|", 'card.suit == "hearts"|'],
    ['card.suit == "he|', 'card.suit == "hearts"|'],
    ['card.rank in ["A", "q|"]', 'card.rank in ["A", "Q"|]'],
    ["[c for c in p.hand if c.su|", "[c for c in p.hand if c.suit|"],
    ["[c.r| for c in p.hand]", "[c.rank| for c in p.hand]"],
    ["max(players, key = lambda q: q.sc|)", "max(players, key = lambda q: q.score|)"],
    ["sorted(deck, rev|)", "sorted(deck, reverse = |)"],
    ["1 + le|", "1 + len(|)"],
    ["1 + le|(deck)", "1 + len|(deck)"],
    ["top card|", "deck[0]|"],
  ])("%s becomes %s", (before, after) => {
    const value = before.replace("|", "");
    const [best] = suggest(value, before.indexOf("|"), scope, "any").suggestions;
    const taken = best && take(value, best);
    expect(taken && `${taken.value.slice(0, taken.cursor)}|${taken.value.slice(taken.cursor)}`).toBe(after);
  });

  test("leaves numbers, comments and new names alone", () => {
    expect(suggest("2", 1, scope, "number").suggestions).toEqual([]);
    expect(complete("x = 1 # de", 10, scope)).toBeUndefined();
    expect(complete("for c in deck: pass", 5, scope)?.offers).toEqual([]);
  });
});

test("arguments can be filled in any order", () => {
  function fill(name: string, ...steps: [parameter: string, value: string, name?: string][]) {
    const builtin = builtins.find((each) => each.name === name) as Builtin;
    return steps
      .reduce<{ name?: string; value: string }[]>((args, [wanted, value, name]) => {
        const parameter = builtin.parameters?.find((each) => each.name === wanted);
        return parameter ? withArgument(builtin, args, parameter, value, name) : [];
      }, [])
      .map(({ name, value }) => (name ? `${name}=${value}` : value));
  }
  expect(fill("move", ["zone", "b"], ["cards", "a"])).toEqual(["a", "b"]);
  expect(fill("deal", ["count", "5"], ["pile", "deck"], ["count", ""])).toEqual(["deck"]);
  expect(fill("pick", ["most", "3"], ["cards", "a"], ["least", "1"])).toEqual(["a", "1", "most=3"]);
  expect(fill("ask", ["fields", "1", "n"], ["actions", "a"], ["actions", "b"], ["player", "p"], ["text", "t"])).toEqual(
    ["p", "t", "a", "b", "n=1"],
  );
});
