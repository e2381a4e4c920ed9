/** Who sits along each edge of the table. Play goes clockwise: up the left, across the top and down the right. */
export type Seating<Player> = { near: Player; left: Player[]; top: Player[]; right: Player[] };

/** Seats players, of whom there is at least one, with the given one nearest. With `wide`, the middle keeps the whole width. */
export function seat<Player>(players: Player[], nearest: number, wide: boolean): Seating<Player> {
  const others = [...players.slice(nearest + 1), ...players.slice(0, nearest)];
  const side = wide || others.length < 2 ? 0 : Math.max(Math.floor(others.length / 3), 1);
  return {
    near: players[nearest] as Player,
    left: others.slice(0, side),
    top: others.slice(side, others.length - side),
    right: others.slice(others.length - side),
  };
}

/** Where each player's card lies in a trick, which is the table in small. The unit is a card. */
export function trickPlaces<Player>({ near, left, top, right }: Seating<Player>) {
  const margin = left.length > 0 ? 1 : 0;
  const columns = Math.max(top.length, 1) + 2 * margin;
  const rows = Math.max(left.length, 2);
  const down = (i: number) => (left.length > 1 ? i : top.length > 0 ? 0.5 : 0.25);
  const places = new Map<Player, { x: number; y: number }>([[near, { x: (columns - 1) / 2, y: rows - 1 }]]);
  for (const [i, player] of left.toReversed().entries()) places.set(player, { x: 0, y: down(i) });
  for (const [i, player] of top.entries()) places.set(player, { x: margin + i, y: 0 });
  for (const [i, player] of right.entries()) places.set(player, { x: columns - 1, y: down(i) });
  return { columns, rows, places };
}
