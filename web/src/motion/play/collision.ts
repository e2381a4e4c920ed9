import { between, clamp, distance, dot, minus, type Point } from "./geometry";

/** A circle that moves in a straight line during one step. */
export type Sweep = { previous: Point; position: Point; radius: number };

/** A thing in a game's world, in CSS pixels and milliseconds. Only an active one can be hit. */
export type Body = Sweep & { id: number; velocity: Point; spawnAtMs: number; state: "active" | "consumed" | "missed" };

/** How near the centres of two circles come, as both move during the same step. */
export function closestApproach(a: Sweep, b: Sweep) {
  const start = minus(a.previous, b.previous);
  const change = minus(minus(a.position, b.position), start);
  const squared = dot(change, change);
  const when = squared < 1e-9 ? 0 : clamp(-dot(start, change) / squared, 0, 1);
  return distance(between(a.previous, a.position, when), between(b.previous, b.position, when));
}

export function collide(a: Sweep, b: Sweep) {
  return closestApproach(a, b) <= a.radius + b.radius;
}

/** Uses up a body if one of the sweeps hits it, and gives that sweep. So no body is ever hit twice. */
export function consume(body: Body, sweeps: Sweep[]) {
  const hit = body.state === "active" ? sweeps.find((sweep) => collide(sweep, body)) : undefined;
  if (hit) body.state = "consumed";
  return hit;
}
