export type Point = { x: number; y: number };

export function clamp(value: number, least: number, most: number) {
  return Math.min(Math.max(value, least), most);
}

/** The value that is this share of the way from one to another. */
export function mix(from: number, to: number, share: number) {
  return from + (to - from) * share;
}

export function between(from: Point, to: Point, share: number): Point {
  return { x: mix(from.x, to.x, share), y: mix(from.y, to.y, share) };
}

export function minus(a: Point, b: Point): Point {
  return { x: a.x - b.x, y: a.y - b.y };
}

export function times({ x, y }: Point, factor: number): Point {
  return { x: x * factor, y: y * factor };
}

export function dot(a: Point, b: Point) {
  return a.x * b.x + a.y * b.y;
}

export function distance(a: Point, b: Point) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
