// What new parts start as.
import type { Wire } from "../../api/client";
import type { Design, Section } from "../design";
import { quote } from "../fields/syntax";
import { readList, readSelection, writeList, writeSelection } from "./literals";
import { mapped, patched } from "./naming/expressions";
import { declaredNames, freshName } from "./naming/rename";

export type Item<Of extends Section> = NonNullable<Design[Of]>[number];
export type Group = Wire["DesignCards"];

/** Declares a part, under another name if its own is taken. */
export function add<Of extends Section>(design: Design, section: Of, part: Item<Of>): Design {
  const { name, owner, board }: { name?: string; owner?: string; board?: string; at?: unknown } = part;
  const named = name ? { ...part, name: freshName(name, declaredNames(design, owner, board)) } : part;
  return { ...design, [section]: [...(design[section] ?? []), named] };
}

/** Sees that an enum has some values. Cards that take all of its values do not get the new ones. */
function withValues(design: Design, name: string, values: string[]): Design {
  const known = design.enums?.find((one) => one.name === name);
  if (!known) return add(design, "enums", { name, values });
  const added = values.filter((value) => !known.values.includes(value));
  // A list that only lacked some of these values takes their order.
  const isPart = known.values.join() === values.filter((value) => known.values.includes(value)).join();
  const all = isPart ? values : [...known.values, ...added];
  const keep = (group: Group) => {
    const properties = mapped(group.properties, (field) => {
      const selection = readSelection(field.value);
      if (selection?.name !== name) return field;
      return patched(field, { value: writeSelection({ name, without: [...selection.without, ...added] }) });
    });
    return patched(group, { properties });
  };
  return patched(design, {
    enums: mapped(design.enums, (one) => (one === known ? { ...one, values: all } : one)),
    zones: mapped(design.zones, (zone) => patched(zone, { cards: mapped(zone.cards, keep) })),
  });
}

const suits = ["clubs", "diamonds", "hearts", "spades"];
const ranks = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"];
const jokers = ["black joker", "red joker"];

export function addDeck(design: Design, ...cards: Group[]) {
  return add(design, "zones", { name: "deck", owner: "table", seenBy: "nobody", layout: "stack", cards });
}

/** Adds a deck with a card for each suit and rank. Decks share the lists of those, so that their cards compare. */
function addSuited(design: Design, lists: Record<"Suit" | "Rank", string[]>) {
  let listed = design;
  const properties = Object.entries(lists).map(([wanted, values]) => {
    const isOther = declaredNames(design).has(wanted) && !design.enums?.some((one) => one.name === wanted);
    const name = isOther ? freshName(wanted, declaredNames(design)) : wanted;
    listed = withValues(listed, name, values);
    const all = listed.enums?.find((one) => one.name === name)?.values ?? [];
    const without = all.filter((value) => !values.includes(value));
    return { name: wanted.toLowerCase(), value: writeSelection({ name, without }) };
  });
  return addDeck(listed, { properties });
}

function ranksOf(zone: Item<"zones"> | undefined) {
  return (zone?.cards ?? []).flatMap(({ properties }) => properties.find(({ name }) => name === "rank")?.value ?? []);
}

function rankEnum(design: Design, index: number) {
  const names = ranksOf(design.zones?.[index]).map((code) => readSelection(code)?.name);
  return design.enums?.find(({ name }) => names.includes(name))?.name;
}

/** Whether a zone's ranks are words that "red joker" can be put among. */
export function takesJokers(design: Design, index: number) {
  return Boolean(
    rankEnum(design, index) || ranksOf(design.zones?.[index]).some((code) => readList(code)?.kind === "text"),
  );
}

export function addJokers(design: Design, index: number): Design {
  const name = rankEnum(design, index);
  const ranked = name ? withValues(design, name, jokers) : design;
  const groups = jokers.map((joker) => ({ properties: [{ name: "rank", value: quote(joker) }] }));
  const zones = mapped(ranked.zones, (zone, i) =>
    i === index ? { ...zone, cards: [...(zone.cards ?? []), ...groups] } : zone,
  );
  return { ...ranked, zones };
}

export const newSet: Group = {
  properties: [
    { name: "suit", value: writeList(["red", "yellow", "green", "blue"]) },
    { name: "rank", value: "range(1, 10)" },
  ],
};

export function newCard(title: string): Group {
  return { properties: [{ name: "title", value: quote(title) }] };
}

export const decks = {
  standard: (design: Design) => addSuited(design, { Suit: suits, Rank: ranks }),
  withJokers: (design: Design): Design => addJokers(decks.standard(design), design.zones?.length ?? 0),
  short: (design: Design) => addSuited(design, { Suit: suits, Rank: ranks.slice(5) }),
  colours: (design: Design) => addDeck(design, newSet),
  custom: (design: Design, title: string) => addDeck(design, newCard(title)),
};

export const zones = {
  hand: { name: "hand", owner: "player", seenBy: "owner" },
  ownPile: { name: "pile", owner: "player", seenBy: "nobody", layout: "stack" },
  tablePile: { name: "table", owner: "table", seenBy: "everyone" },
  discard: { name: "discard", owner: "table", seenBy: "nobody", layout: "stack" },
} satisfies Record<string, Item<"zones">>;

export const variables = {
  score: { name: "score", owner: "player", seenBy: "everyone", initial: "0" },
  ownNumber: { name: "coins", owner: "player", seenBy: "everyone", initial: "0" },
  tableNumber: { name: "round", owner: "table", seenBy: "everyone", initial: "1" },
} satisfies Record<string, Item<"variables">>;

export const boards = {
  grid: { name: "board", rows: "3", columns: "3" },
  track: { name: "path", columns: "12" },
} satisfies Record<string, Item<"boards">>;

export const options = {
  yesOrNo: { name: "HOUSE_RULE", values: "[False, True]" },
  number: { name: "TARGET", values: "[50, 100]" },
  words: { name: "LENGTH", values: '["short", "long"]' },
};

const settings = {
  single: {},
  pair: { alike: "2" },
  trio: { alike: "3" },
  run: { run: "(3, 13)" },
  "suited run": { run: "(3, 13)", suited: "True" },
  "full house": { alike: "3", kickers: "[2]" },
  bomb: { alike: "4", tier: "1" },
};

export const patternNames = Object.keys(settings) as (keyof typeof settings)[];

export function newPattern(name: keyof typeof settings): Wire["DesignPattern"] {
  return { name, settings: Object.entries(settings[name]).map(([name, value]) => ({ name, value })) };
}
