import type { Builtin, Field, Parameter } from "./types";

/** A parameter, with the positions among a call's arguments of those that it takes: at most one, unless it is a rest. */
export type Bound = { parameter: Parameter; positions: number[] };

/** Gives a call's arguments to a built-in's parameters as the checker does. Those that fit none are left out. */
export function bind({ parameters = [] }: Builtin, args: readonly Pick<Field, "name">[] = []): Bound[] {
  const bound: Bound[] = parameters.map((parameter) => ({ parameter, positions: [] }));
  let next = 0;
  for (const [position, { name }] of args.entries()) {
    const taker = name
      ? (bound.find(({ parameter }) => parameter.name === name && !parameter.rest) ??
        bound.find(({ parameter }) => parameter.rest && parameter.byName))
      : bound[next];
    if (!name && !taker?.parameter.rest) next++;
    if (taker?.parameter.rest || taker?.positions.length === 0) taker.positions.push(position);
  }
  return bound;
}
