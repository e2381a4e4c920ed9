import type { Wire } from "./wire.ts";

/** A snapshot, less the fields that only repeat others for simple clients, and which changes do not keep up. */
export type Position = Omit<
  Wire["Snapshot"],
  "currentPlayerId" | "deadlineAt" | "table" | "handCards" | "pendingAction" | "lastAction" | "players"
> & { players: Omit<Wire["SeatedPlayer"], "cardCount" | "publicProperties">[] };

const recentSteps = 12;

/** Gives the position after a move. The parts that it has not changed are the same objects as before. */
export function advance(before: Position, changes: Wire["Changes"]): Position {
  const { version, serverTime, step, prompts, takeBack } = changes;
  const cards = new Map([...before.zones, changes].flatMap(({ cards = [] }) => cards).map((card) => [card.id, card]));
  const named = (ids: string[] = []) => ids.flatMap((id) => cards.get(id) ?? []);
  return {
    ...before,
    ...{ version, serverTime, prompts, takeBack },
    recent: [...before.recent, spellOut(step, before, named)].slice(-recentSteps),
    zones: revise(before.zones, changes.zones, (zone, { count, start = 0, remove = 0, insert }) => ({
      ...zone,
      count,
      cards: zone.cards.toSpliced(start, remove, ...named(insert)),
    })),
    variables: revise(before.variables, changes.variables, (_, { variable }) => variable),
    boards: before.boards.map((board, index) => {
      const own = changes.cells?.filter((cell) => cell.board === index);
      return own?.length
        ? { ...board, cells: revise(board.cells, own, (cell, { values }) => ({ ...cell, values })) }
        : board;
    }),
  };
}

function spellOut(
  { seat, values = [], cardIds, events = [], byBot = false, ...step }: Wire["BriefStep"],
  { players, zones }: Position,
  named: (ids?: string[]) => Wire["Card"][],
): Wire["Step"] {
  const zoneName = (zone?: Wire["Zone"]): Wire["ZoneName"] => ({
    name: zone?.name ?? "",
    ownerId: zone?.ownerId ?? "",
    ...(zone?.team && { team: zone.team }),
  });
  return {
    ...step,
    ...{ playerId: players[seat]?.id ?? "", values, cards: named(cardIds), byBot, timedOut: false },
    events: events.map(({ from, to, cardIds, ...event }) => {
      const places = event.type === "announce" ? [] : zones;
      return { ...event, from: zoneName(places[from]), to: zoneName(places[to]), cards: named(cardIds) };
    }),
  };
}

function revise<Part, Change extends { at: number }>(
  parts: Part[],
  changes: Change[] | undefined,
  apply: (part: Part, change: Change) => Part,
) {
  if (!changes) return parts;
  const byIndex = new Map(changes.map((change) => [change.at, change]));
  return parts.map((part, index) => {
    const change = byIndex.get(index);
    return change ? apply(part, change) : part;
  });
}
