export type Point = { x: number; y: number };

export const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

/** The point that is a share of the way from one to another. */
export const between = (a: Point, b: Point, share: number) => ({
  x: a.x + (b.x - a.x) * share,
  y: a.y + (b.y - a.y) * share,
});

/** A number from 0 to 1 that looks random, and is always the same for the same arguments. */
export function scatter(...seeds: number[]) {
  const wave = Math.sin(seeds.reduce((sum, seed) => sum * 1.37 + seed * 12.9898, 4.1)) * 43758.5453;
  return wave - Math.floor(wave);
}

/** The part of a convex outline that is nearer to a site than to any of the others. */
export function cell(site: Point, others: Point[], outline: Point[]) {
  return others.reduce((corners, other) => {
    const lead = (point: Point) => distance(point, other) ** 2 - distance(point, site) ** 2;
    return corners.flatMap((from, index) => {
      const to = corners[(index + 1) % corners.length] ?? from;
      const [a, b] = [lead(from), lead(to)];
      return [...(a >= 0 ? [from] : []), ...(a * b < 0 ? [between(from, to, a / (a - b))] : [])];
    });
  }, outline);
}

export const written = ({ x, y }: Point) => `${x.toFixed(1)} ${y.toFixed(1)}`;

/** The path of a closed curve that rounds off the corners of an outline. */
export function rounded(corners: Point[]) {
  const middle = (index: number) => {
    const [from, to] = [corners.at(index - 1), corners[index % corners.length]];
    return from && to ? written(between(from, to, 0.5)) : "";
  };
  return `M${middle(0)}${corners.map((corner, index) => `Q${written(corner)} ${middle(index + 1)}`).join("")}Z`;
}
