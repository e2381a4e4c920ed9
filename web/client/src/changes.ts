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
  const known = [...before.zones, ...step.events, changes].flatMap(({ cards = [] }) => cards);
  const cards = new Map(known.map((card) => [card.id, card]));
  return {
    ...before,
    ...{ version, serverTime, prompts, takeBack },
    recent: [...before.recent, step].slice(-recentSteps),
    zones: revise(before.zones, changes.zones, (zone, { count, cardIds }) => ({
      ...zone,
      count,
      cards: cardIds.flatMap((id) => cards.get(id) ?? []),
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
