// The parts that most games have, and that new nodes therefore take for granted.
import type { Design } from "../design";
import { add, decks, type Item, variables, zones } from "./presets";

type Staple = {
  key: "deck-standard" | `zone-${"hand" | "ownPile" | "tablePile"}` | `variable-${"score" | "owner" | "pawn"}`;
  /** How code refers to it. */
  mention: RegExp;
  add: (design: Design) => Design;
};

/** What most card games have, and this design has not. */
export function cardStaples(design: Design): Staple[] {
  const all = design.zones ?? [];
  const own = all.filter(({ owner }) => owner === "player");
  const zone = (key: "hand" | "ownPile" | "tablePile", mention: RegExp): Staple => ({
    key: `zone-${key}`,
    mention,
    add: (old) => add(old, "zones", zones[key]),
  });
  const lacking: (Staple | false)[] = [
    !all.some(({ cards }) => cards?.length) && { key: "deck-standard", mention: /\bdeck\b/, add: decks.standard },
    !own.some(({ seenBy }) => seenBy === "owner") && zone("hand", /\.hand\b|\bdeal\b/),
    !own.some(({ seenBy }) => seenBy !== "owner") && zone("ownPile", /\.pile\b/),
    !all.some(({ owner, cards }) => owner === "table" && !cards?.length) && zone("tablePile", /\btable\b/),
  ];
  return [...lacking.filter((staple) => staple !== false), ...variable(design, "score", variables.score)];
}

/** The pieces for its grid and its track, if the design has the board but not the piece. */
function boardStaples(design: Design): Staple[] {
  const grid = design.boards?.find(({ rows }) => rows)?.name;
  const track = design.boards?.find(({ rows }) => !rows)?.name;
  const seenBy = "everyone";
  return [
    ...(grid ? variable(design, "owner", { name: "owner", owner: "cell", board: grid, seenBy, initial: "None" }) : []),
    ...(track ? variable(design, "pawn", { name: "pawn", owner: "player", seenBy, initial: `${track}[0]` }) : []),
  ];
}

function variable(design: Design, name: "score" | "owner" | "pawn", part: Item<"variables">): Staple[] {
  if (design.variables?.some((other) => other.name === name)) return [];
  return [{ key: `variable-${name}`, mention: new RegExp(`\\.${name}\\b`), add: (old) => add(old, "variables", part) }];
}

/** The staples that some code refers to and the design lacks. */
export function missedBy(code: string, design: Design) {
  const outsideTexts = code.replace(/"(\\.|[^"\\])*"|'(\\.|[^'\\])*'/g, "");
  // A zone of that name is what the code means, even if it is not of the usual sort.
  const declared = (design.zones ?? []).map(({ name }) => `.${name}`).join(" ");
  const staples = [...cardStaples(design), ...boardStaples(design)];
  return staples.filter(({ mention }) => mention.test(outsideTexts) && !mention.test(declared));
}
