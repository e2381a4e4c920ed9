import { expect, test } from "vitest";
import { scatter } from "./geometry";
import { drawLand } from "./land";

const size = { width: 1000, height: 820 };
const terrains = ["plain", "forest", "river", "marsh", "mountain", "desert", "coast"];

const layouts: [string, (index: number) => { x: number; y: number }][] = [
  ["scattered", (index) => ({ x: 100 * scatter(index, 3), y: 100 * scatter(index, 5) })],
  ["in a line", (index) => ({ x: index, y: 50 })],
  ["all in one place", () => ({ x: 7, y: 7 })],
];

test.for(layouts)("any number of cities %s make an island that fits the page", ([, place]) => {
  for (const count of [1, 2, 3, 12, 60]) {
    const cities = Array.from({ length: count }, (_, id) => ({ id, terrain: terrains[id % 7] ?? "", ...place(id) }));
    const roads = cities.slice(1).map(({ id }) => [id - 1, id]);

    const land = drawLand(cities, roads, size);

    expect([land.provinces.length, land.ways.length]).toEqual([count, count - 1]);
    expect([land.coast, ...land.provinces, ...land.rivers, ...land.ways.map(({ path }) => path)].join()).not.toMatch(
      /NaN|Inf/,
    );
    const coast = [...land.coast.matchAll(/(-?[\d.]+) (-?[\d.]+)/g)].map(([, x, y]) => ({
      x: Number(x),
      y: Number(y),
    }));
    const outside = ({ x, y }: (typeof coast)[number]) => !(x > 0 && x < size.width && y > 0 && y < size.height);
    expect([...coast, ...cities.map(land.place)].filter(outside)).toEqual([]);
  }
});
