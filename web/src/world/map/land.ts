import { between, cell, distance, type Point, rounded, scatter, written } from "./geometry";

export type Size = { width: number; height: number };
export type Scenery = Point & { kind: "peak" | "hill" | "wood" | "paddy" | "dune" | "reeds" | "wave"; scale: number };

/** What may stand at a spot near a city of each terrain. A gap leaves it bare. */
const growth: Record<string, (Scenery["kind"] | undefined)[]> = {
  mountain: ["peak", "peak", "peak", "peak", "hill"],
  forest: ["wood", "wood", "wood", "wood", "wood", "hill"],
  desert: ["dune", "dune", undefined],
  marsh: ["reeds", "reeds", "reeds", "wood"],
  river: ["paddy", "wood", "hill", undefined],
  plain: ["paddy", "paddy", "hill", "wood", undefined],
  coast: ["hill", "wood", undefined],
};

/** How far the land reaches beyond a city or a road, and how much sea is left around that. */
const shore = 92;
const margin = shore + 42;

/**
 * Makes a country out of any cities and roads: an island that holds them, a province for each city, and scenery wherever
 * there is room. The same content always gives the same country.
 */
export function drawLand(cities: (Point & { id: number; terrain: string })[], roads: number[][], size: Size) {
  const place = fitting(cities, size);
  const sites = cities.map((city) => ({ ...city, ...place(city) }));
  const ways = roads.flatMap((ends) => {
    const [from, to] = sites.filter(({ id }) => ends.includes(id));
    return from && to ? [{ ends, ...bend(from, to) }] : [];
  });
  const built = [...sites, ...ways.flatMap(({ steps }) => steps)];
  const centre = { x: size.width / 2, y: size.height / 2 };
  const reach = coast([centre, ...built], centre);
  const frame = [
    { x: 0, y: 0 },
    { x: size.width, y: 0 },
    { x: size.width, y: size.height },
    { x: 0, y: size.height },
  ];

  /** How far a point is from the coast. It is negative at sea. */
  function inland(point: Point) {
    const turn = (Math.atan2(point.y - centre.y, point.x - centre.x) / (2 * Math.PI) + 1) % 1;
    return (reach[Math.floor(turn * reach.length)] ?? 0) - distance(point, centre);
  }

  /** Winds from a spring inland, past a city and out to sea. */
  function river(site: Point) {
    const outward = Math.atan2(site.y - centre.y, site.x - centre.x) + 0.5;
    const course: Point[] = [];
    for (let along = -110; inland(course.at(-1) ?? site) > -20; along += 10) {
      const aside = 34 + 11 * Math.sin(along / 19 + site.x) + 9 * Math.sin(along / 47);
      const [east, south] = [Math.cos(outward), Math.sin(outward)];
      course.push({ x: site.x + along * east - aside * south, y: site.y + along * south + aside * east });
    }
    return course;
  }
  const rivers = sites.filter(({ terrain }) => terrain === "river").map(river);
  const taken = [...built, ...rivers.flat()];

  function scenery(spot: Point): Scenery[] {
    const luck = scatter(spot.x, spot.y);
    const scale = 0.8 + scatter(spot.y, spot.x) * 0.45;
    if (inland(spot) < -52) return luck < 0.2 ? [{ ...spot, kind: "wave", scale }] : [];
    // A city's name is written below it.
    const crowded = sites.some((site) => distance({ x: site.x, y: site.y + 22 }, spot) < 72);
    if (inland(spot) < 30 || crowded || taken.some((step) => distance(step, { ...spot, y: spot.y - 8 }) < 28))
      return [];
    const kinds = growth[sites.toSorted((a, b) => distance(a, spot) - distance(b, spot))[0]?.terrain ?? ""] ?? [];
    const kind = kinds[Math.floor(luck * kinds.length)];
    return kind ? [{ ...spot, kind, scale }] : [];
  }

  return {
    place,
    ways,
    // It goes in the corner that is furthest out to sea.
    compass: frame.map((corner) => between(corner, centre, 0.14)).reduce((a, b) => (inland(a) < inland(b) ? a : b)),
    coast: rounded(
      reach.map((radius, index) => {
        const angle = (2 * Math.PI * index) / reach.length;
        return { x: centre.x + radius * Math.cos(angle), y: centre.y + radius * Math.sin(angle) };
      }),
    ),
    rivers: rivers.map((course) => `M${course.map(written).join("L")}`),
    provinces: sites.map((site) => `M${cell(site, sites, frame).map(written).join("L")}Z`),
    // What is lower on the page is nearer, so it is drawn later.
    scenery: spots(size)
      .flatMap(scenery)
      .toSorted((a, b) => a.y - b.y),
  };
}

/** Stretches the cities' own coordinates to fill the page. */
function fitting(cities: Point[], { width, height }: Size) {
  function along(axis: keyof Point, length: number) {
    const values = cities.map((city) => city[axis]);
    const [least, span] = [Math.min(...values), Math.max(...values) - Math.min(...values)];
    return (value: number) => margin + (span ? (value - least) / span : 0.5) * (length - 2 * margin);
  }
  const [across, down] = [along("x", width), along("y", height)];
  return ({ x, y }: Point) => ({ x: across(x), y: down(y) });
}

/** A road that curves a little, with some points along it. */
function bend(from: Point, to: Point) {
  const swerve = (scatter(from.x + to.x, from.y + to.y) - 0.5) * 0.36;
  const middle = between(from, to, 0.5);
  const pull = { x: middle.x - (to.y - from.y) * swerve, y: middle.y + (to.x - from.x) * swerve };
  const steps = Array.from({ length: 11 }, (_, index) => (index + 1) / 12).map((share) =>
    between(between(from, pull, share), between(pull, to, share), share),
  );
  return { path: `M${written(from)}Q${written(pull)} ${written(to)}`, steps };
}

/** How far the land reaches from its centre in each of many directions. */
function coast(points: Point[], centre: Point) {
  const directions = 132;
  return Array.from({ length: directions }, (_, index) => {
    const angle = (2 * Math.PI * index) / directions;
    const exits = points.map(({ x, y }) => {
      const ahead = (x - centre.x) * Math.cos(angle) + (y - centre.y) * Math.sin(angle);
      const aside = (y - centre.y) * Math.cos(angle) - (x - centre.x) * Math.sin(angle);
      return Math.abs(aside) < shore ? ahead + Math.sqrt(shore ** 2 - aside ** 2) : 0;
    });
    return Math.max(...exits) + 9 * Math.sin(angle * 11) + 6 * Math.sin(angle * 23 + 2) + 14 * scatter(index);
  });
}

/** Points all over the page, evenly but not in rows. */
function spots({ width, height }: Size) {
  const gap = 42;
  const columns = Math.floor(width / gap);
  return Array.from({ length: columns * Math.floor(height / gap) }, (_, index) => {
    const [column, row] = [index % columns, Math.floor(index / columns)];
    return {
      x: (column + (row % 2) / 2 + scatter(index, 1) * 0.6) * gap,
      y: (row + 0.3 + scatter(index, 2) * 0.6) * gap,
    };
  });
}
