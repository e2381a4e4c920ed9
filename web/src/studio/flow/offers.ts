// What the palette offers, and what each new node starts as.

import i18next from "i18next";
import type { Builtin, Design, Parameter, Statement } from "../design";
import { quote } from "../fields/syntax";
import type { flow } from "../words/flow";
import { toneOf, type Voice } from "./read";
import type { Tone } from "./reading";
import type { Surroundings } from "./surroundings";

const groups = ["copied", "board", "cards", "asking", "control", "variables", "match", "own", "values"] as const;

export type Offer = {
  id: string;
  group: (typeof groups)[number];
  tone: Tone;
  title: string;
  help?: string;
  statements: Statement[];
};

type Recipe = keyof typeof flow.en extends infer Key ? (Key extends `new_${infer Name}` ? Name : never) : never;

/** A call, with its arguments by position. */
const call = (name: string, ...values: string[]): Statement => ({
  kind: "call",
  function: name,
  arguments: values.map((value) => ({ value })),
});

export const newIf = (near: Surroundings): Statement => ({ kind: "if", value: `${near.measure(near.player)} > 0` });

export const newLoop = (near: Surroundings, value = "players"): Statement => ({
  kind: "loop",
  target: near.fresh("p", "q"),
  value,
});

type Run = [Recipe, Offer["group"], Tone, ...Statement[]];

const freeCells = (near: Surroundings) => {
  const cell = near.fresh("c");
  return `[${cell} for ${cell} in ${near.grid} if not ${cell}.owner]`;
};

/** The usual turn on each sort of board that the game has. */
function boardRecipes(near: Surroundings): Run[] {
  const { player, grid, track } = near;
  const [cell, steps, pawn] = [near.fresh("cell"), near.fresh("steps"), `${player}.pawn`];
  const [where, turn] = [quote(i18next.t("flow.placePrompt")), quote(i18next.t("flow.rollPrompt"))];
  const place: Statement[] = [
    {
      kind: "do",
      target: cell,
      value: `ask(${player}, ${where}, action("place", cell = one_of(${freeCells(near)}))).cell`,
    },
    { kind: "do", target: `${cell}.owner`, value: player },
  ];
  const advance: Statement[] = [
    call("ask", player, turn, 'action("roll")'),
    { ...call("roll", "6"), target: steps },
    { kind: "do", target: pawn, value: `(${pawn} + ${steps}) or ${track}[-1]` },
  ];
  const runs: Run[] = [];
  if (grid) runs.push(["place", "board", "ask", ...place]);
  if (track) runs.push(["advance", "board", "ask", ...advance]);
  return runs;
}

/** What holds for as long as a player can take a turn. */
function goesOn(near: Surroundings, who: string) {
  if (!near.cardless) return `len(${near.handOf(who)}) > 0`;
  return near.grid ? freeCells(near) : `all([x.pawn != ${near.track}[-1] for x in players])`;
}

/** Control flow, variables, and the runs of nodes that most card games have. */
function recipes(near: Surroundings): Run[] {
  const { player, hand, deck, table, score, counter } = near;
  const [card, turn, best] = [near.fresh("card"), near.fresh("p", "q"), near.fresh("best")];
  const prompt = quote(i18next.t("flow.playPrompt"));
  const play = (who: string) => [
    { ...call("ask_card", who, near.handOf(who), prompt), target: card },
    call("move", card, table),
  ];
  const list = near.list ?? near.fresh("items");
  const startList: Statement[] = near.list ? [] : [{ kind: "do", target: list, value: "[]" }];
  const next: Statement = { kind: "do", target: turn, operator: "+", value: "1" };
  return [
    ...boardRecipes(near),
    ["play", "cards", "ask", ...play(player)],
    ["draw", "cards", "cards", call("move", `${deck}[0]`, hand)],
    ["if", "control", "if", newIf(near)],
    ["eachPlayer", "control", "loop", newLoop(near)],
    ["repeat", "control", "loop", { kind: "loop", target: "_", value: "range(3)" }],
    ["while", "control", "loop", { kind: "loop", value: goesOn(near, player) }],
    ["each", "control", "loop", { kind: "loop", target: near.fresh("c"), value: hand }],
    [
      "turns",
      "control",
      "loop",
      { kind: "do", target: turn, value: "players[0]" },
      { kind: "loop", value: goesOn(near, turn), body: [next] },
    ],
    ["together", "control", "loop", { ...newLoop(near, "together(players)"), body: play(turn) }],
    ["race", "control", "loop", { ...newLoop(near, "first_of(players)"), body: play(turn) }],
    ["break", "control", "jump", { kind: "break" }],
    ["continue", "control", "jump", { kind: "continue" }],
    ["return", "control", "jump", { kind: "return" }],
    ["score", "variables", "set", { kind: "do", target: score, operator: "+", value: "1" }],
    ["set", "variables", "set", { kind: "do", target: near.fresh("value"), value: "0" }],
    ["change", "variables", "set", { kind: "do", target: counter ?? score, operator: "+", value: "1" }],
    [
      "best",
      "variables",
      "set",
      { kind: "do", target: best, value: `max(players, key = lambda x: ${near.measure("x")})` },
    ],
    ["append", "variables", "set", ...startList, { kind: "do", value: `${list}.append(0)` }],
  ];
}

const ofNumbers = ["min", "max", "sum", "sorted"];

/** What a parameter of a built-in starts with. */
function startingValues({ name, expects, choices }: Parameter, builtin: Builtin, near: Surroundings): string[] {
  const asking = builtin.category === "asking";
  if (ofNumbers.includes(builtin.name)) return [`[${near.measure("x")} for x in players]`];
  switch (expects) {
    case "zone":
      return [builtin.parameters?.[0]?.name === name ? near.deck : near.table];
    case "card":
      return [near.card ?? `${near.deck}[0]`];
    case "cards":
      return [asking ? near.hand : (near.cards ?? `${near.deck}[0]`)];
    case "player":
    case "players":
      return [near.player];
    case "list":
      return [near.hand];
    case "number":
      return [choices?.[0] ?? `${{ deal: 5, roll: 6, ask_cards: 2 }[builtin.name] ?? 1}`];
    case "truth":
      return ["True"];
    case "text":
      if (name === "name") return [quote("news")];
      return [quote(i18next.t(asking ? "flow.askPrompt" : "flow.newsText"))];
    case "action":
      return [near.cardless ? 'action("play")' : `action("play", cards = pick(${near.hand}))`, 'action("pass")'];
    default:
      return [choices?.[0] ?? "0"];
  }
}

function callOf(builtin: Builtin, near: Surroundings): Statement {
  const { name, kind, category, result, parameters = [] } = builtin;
  // A deal of the whole pile is seldom what is meant.
  const wanted = parameters.filter(({ optional, byName }) => !byName && (!optional || name === "deal"));
  const made = call(name, ...wanted.flatMap((parameter) => startingValues(parameter, builtin, near)));
  const kept = result === "card" || result === "cards" ? result : category === "asking" ? "answer" : "result";
  return kind === "function" ? { ...made, target: near.fresh(kept) } : made;
}

/** Everything that can be put at a slot, by group. */
export function offers(
  design: Design,
  flow: string,
  near: Surroundings,
  { builtins, language }: Pick<Voice, "builtins" | "language">,
) {
  const fromBuiltins = [...builtins.values()]
    .filter(({ kind, name }) => (kind === "statement" || kind === "function") && !near.has(name))
    .map((builtin): Offer => {
      const { name, kind, category, title, help } = builtin;
      const doing = category === "cards" ? "cards" : "match";
      const group = category === "asking" ? category : kind === "function" ? "values" : doing;
      const statements = [callOf(builtin, near)];
      return { id: name, group, tone: toneOf(builtin), title: title[language], help: help[language], statements };
    });
  const fromRecipes = recipes(near)
    .filter(([id]) => near.inLoop || (id !== "break" && id !== "continue"))
    .map(
      ([id, group, tone, ...statements]): Offer => ({
        id,
        group,
        tone,
        title: i18next.t(`flow.new_${id}`),
        statements,
      }),
    );
  const fromFlows = design.functions
    .filter(({ name }) => name !== flow && name !== "main")
    .map(({ name, parameters = [], note }): Offer => {
      const given = (name: string) =>
        near.has(name) ? name : /^(p|player|who)$/.test(name) ? near.player : /^cards?$/.test(name) ? near.cards : "";
      const statements = [call(name, ...parameters.map((name) => given(name) || "None"))];
      return { id: name, group: "own", tone: "call", title: name, help: note, statements };
    });
  const all = [...fromBuiltins, ...fromRecipes, ...fromFlows];
  return groups.flatMap((group) => all.filter((offer) => offer.group === group));
}
