import { expect, test } from "vitest";
import { seat, trickPlaces } from "./seating";
import { layTrack } from "./track";

const upTo = (n: number) => [...Array(n).keys()];

test("at any table, play goes clockwise from the viewer and no two cards of a trick touch", () => {
  for (const size of upTo(12).map((i) => i + 1)) {
    for (const [viewer, wide] of upTo(2 * size).map((i) => [i >> 1, i % 2 === 1] as const)) {
      const seating = seat(upTo(size), viewer, wide);
      const { near, left, top, right } = seating;
      expect([near, ...left, ...top, ...right]).toEqual(upTo(size).map((i) => (viewer + i) % size));

      const places = [...trickPlaces(seating).places.values()];
      const touching = places.filter((a) =>
        places.some((b) => a !== b && Math.abs(a.x - b.x) < 1 && Math.abs(a.y - b.y) < 1),
      );
      expect([places.length, touching]).toEqual([size, []]);
    }
  }
});

test("each cell of a track has a place of its own, beside the one before", () => {
  for (const length of upTo(80).map((i) => i + 1)) {
    for (const kind of upTo(4)) {
      const { columns, rows, places } = layTrack(length, kind > 1, kind % 2 === 1);
      expect(new Set(places.map(({ x, y }) => `${x} ${y}`)).size).toBe(length);
      expect(places.every(({ x, y }) => x >= 0 && x < columns && y >= 0 && y < rows)).toBe(true);
      const strides = places
        .slice(1)
        .map(({ x, y }, i) => Math.hypot(x - (places[i]?.x ?? 0), y - (places[i]?.y ?? 0)));
      expect(strides.filter((stride) => stride !== 1)).toEqual([]);
    }
  }
});
