import { find, type Slot, walk } from "../design/tree";
import type { Check, Design, Statement } from "../design/types";
import { declaredNames, namesIn, unused } from "./tree";

export type Surroundings = ReturnType<typeof surroundings>;

/** What a new node at a slot most likely means by "the player", "the card", "the deck" and so on, as expressions. */
export function surroundings(design: Design, slot: Slot, check?: Check) {
  const { zones = [], variables = [], boards = [] } = design;
  const flow = design.functions.find(({ name }) => name === slot.flow);
  const { earlier, around } = approach(design, slot);

  // The checker knows more, but may not have seen the last few nodes yet.
  const checked = new Map(
    check?.scopes
      .filter(({ at }) => at.flow === slot.flow)
      .flatMap(({ after }) => after.flatMap((position) => check.locals[position] ?? []))
      .map(({ name, type }) => [name, check.types[type]?.kind]),
  );
  const locals = [
    ...earlier.flatMap((statement) =>
      namesIn(statement.target).map((name) => ({ name, kind: guess(statement) ?? checked.get(name) })),
    ),
    ...(flow?.parameters ?? []).map((name) => ({ name, kind: checked.get(name) })),
  ];
  const latest = (...kinds: string[]) => locals.find(({ kind }) => kinds.includes(kind ?? ""))?.name;

  const player = latest("player") ?? "players[0]";
  const shared = zones.filter(({ owner }) => owner === "table");
  const own = zones.filter(({ owner }) => owner === "player");
  const deck = shared.find(({ cards }) => cards?.length) ?? shared[0];
  const others = shared.filter((zone) => zone !== deck);
  const handOf = (who: string) => `${who}.${(own.find(({ seenBy }) => seenBy !== "nobody") ?? own[0])?.name ?? "hand"}`;
  const score = variables.find(({ name }) => name === "score");
  const scoreOf = (who: string) => (score?.owner === "team" ? `${who}.team.score` : `${who}.score`);

  const [grid, track] = [boards.find(({ rows }) => rows)?.name, boards.find(({ rows }) => !rows)?.name];
  const cardless = zones.length === 0 && boards.length > 0;

  const declared = declaredNames(design);
  const assigned = [...walk(flow?.body)].flatMap(({ kind, target }) => (kind === "loop" ? [] : namesIn(target)));
  const taken = new Set([...declared, ...assigned, ...locals.map(({ name }) => name)]);

  return {
    player,
    hand: handOf(player),
    handOf,
    deck: deck?.name ?? "deck",
    table: (others.find(({ seenBy }) => seenBy === "everyone") ?? others[0] ?? deck)?.name ?? "table",
    score: scoreOf(player),
    grid,
    track,
    /** Whether the game is played on a board alone, so that nothing should start out about a hand. */
    cardless,
    /** A number by which to compare players. */
    measure: (who: string) => (score || cardless ? scoreOf(who) : `len(${handOf(who)})`),
    list: latest("list"),
    /** The card or cards that were last picked or named. */
    cards: latest("card", "cards"),
    card: latest("card"),
    counter: variables.find(({ owner }) => owner === "table")?.name ?? latest("number"),
    inLoop: around.some(({ kind }) => kind === "loop"),
    has: (name: string) => locals.some((local) => local.name === name) || declared.has(name),
    /** A name for a new variable. */
    fresh: (...wanted: [string, ...string[]]) => wanted.find((name) => !taken.has(name)) ?? unused(wanted[0], taken),
  };
}

/** The statements that play passes on its way to a slot, and those of them that hold it, the nearest first. */
function approach(design: Design, { flow, parent, branch, index }: Slot): Record<"earlier" | "around", Statement[]> {
  const holder = parent ? find(design, parent) : undefined;
  const block = holder ? holder.statement[branch] : design.functions.find(({ name }) => name === flow)?.body;
  const passed = (block ?? []).slice(0, index).filter(({ kind }) => kind !== "loop");
  if (!holder) return { earlier: passed.reverse(), around: [] };
  const { earlier, around } = approach(design, holder.slot);
  return { earlier: [...passed.reverse(), holder.statement, ...earlier], around: [holder.statement, ...around] };
}

function guess({ kind, function: name, value = "" }: Statement) {
  if (kind === "loop") return /^(players$|(around|others|together|first_of)\()/.test(value) ? "player" : undefined;
  if (name === "ask_card" || name === "ask_cards") return name === "ask_card" ? "card" : "cards";
  return /^players\[\d+\]$/.test(value) ? "player" : undefined;
}
