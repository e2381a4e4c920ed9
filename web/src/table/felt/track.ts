import type { Wire } from "../../api/client";

/** A cell's column and row, counted from 0, and on a track the way to the next cell. */
export type Place = { x: number; y: number; way?: string };

/** A track of up to so many cells has one shape on paper and on every screen, so that they are easy to compare. */
const short = 28;

/** Where a board's cells lie. A long track is laid out wider where there is room. */
export function layBoard({ track, loop, columns, cells }: Wire["Board"], narrow: boolean) {
  if (track) return layTrack(cells.length, loop, narrow || cells.length <= short);
  const places = cells.map((_, i): Place => ({ x: i % columns, y: Math.floor(i / columns) }));
  return { columns, rows: cells.length / columns, places };
}

/** A track runs around the edge of a grid if it is a loop, and else to and fro. */
export function layTrack(length: number, loop: boolean, narrow: boolean) {
  const cells = [...Array(length).keys()];
  if (loop && length >= 6 && length <= (narrow ? short : 48)) {
    const sides = Math.ceil(length / 2) + 2;
    const rows = Math.max(Math.floor(sides * (narrow ? 0.5 : 0.4)), 2);
    const columns = sides - rows;
    const [right, bottom] = [columns - 1, rows - 1];
    const places = cells.map((i) => {
      if (i < right) return { x: i, y: 0, way: "east" };
      if (i < right + bottom) return { x: right, y: i - right, way: "south" };
      if (i < 2 * right + bottom) return { x: 2 * right + bottom - i, y: bottom, way: "west" };
      return { x: 0, y: 2 * (right + bottom) - i, way: "north" };
    });
    return { columns, rows, places };
  }
  const columns = Math.min(length, Math.max(narrow ? 6 : 8, Math.ceil(Math.sqrt(length * (narrow ? 1 : 2)))));
  const places = cells.map((i) => {
    const [along, y] = [i % columns, Math.floor(i / columns)];
    const way = i === length - 1 ? undefined : along === columns - 1 ? "south" : y % 2 ? "west" : "east";
    return { x: y % 2 ? columns - 1 - along : along, y, way };
  });
  return { columns, rows: Math.ceil(length / columns), places };
}
