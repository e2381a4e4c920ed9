/** Where a track's cells lie on a grid, counted from 0: around its edge if the track is a loop, and else to and fro. */
export function layTrack(length: number, loop: boolean, narrow: boolean) {
  const cells = [...Array(length).keys()];
  if (loop && length >= 6 && length <= (narrow ? 28 : 48)) {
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
