import type { Wire } from "../api/client";
import { hash } from "../games/hash";

type Board = Pick<Wire["Board"], "name"> & { cells: Pick<Wire["Cell"], "label">[] };

/** A place on one of a game's boards. `index` counts the board's cells from 0. */
export type Station = { board: string; index: number };

/**
 * The text of the QR code that is printed on a cell, such as `BAIZE:3K9ZQ:7`: a fingerprint of the game and its board,
 * and the cell's number from 1. It is short and in capitals so that it fits the smallest code, which scans best.
 */
export function writeStation(gameId: string, board: Board, index: number) {
  return `BAIZE:${fingerprint(gameId, board)}:${index + 1}`;
}

/**
 * The station that a scanned text stands for. It gives "other board" for a code from another game, or from a board that
 * was printed with other cells, and nothing for any other text.
 */
export function readStation(text: string, gameId: string, boards: Board[]): Station | "other board" | undefined {
  const [, mark, number] = /^BAIZE:([0-9A-Z]+):([1-9]\d*)$/.exec(text) ?? [];
  if (!number) return undefined;
  const board = boards.find((board) => fingerprint(gameId, board) === mark);
  const index = Number(number) - 1;
  return board?.cells[index] ? { board: board.name, index } : "other board";
}

/** Printed boards outlive releases, so this must never change. */
function fingerprint(gameId: string, { name, cells }: Board) {
  return hash(JSON.stringify([gameId, name, ...cells.map(({ label }) => label)]))
    .toString(36)
    .toUpperCase();
}
