/** The lines that only one of two texts has. If they have the same lines in another order, it is the stretch that differs. */
export function difference(a: string, b: string): [onlyA: string[], onlyB: string[]] {
  const [left, right] = [a.split("\n"), b.split("\n")];
  let [head, tail] = [0, 0];
  const shorter = Math.min(left.length, right.length);
  while (head < shorter && left[head] === right[head]) head++;
  while (head + tail < shorter && left.at(-1 - tail) === right.at(-1 - tail)) tail++;
  const [x, y] = [left.slice(head, left.length - tail), right.slice(head, right.length - tail)];
  const [onlyA, onlyB] = [without(x, y), without(y, x)];
  return onlyA.length + onlyB.length > 0 ? [onlyA, onlyB] : [x, y];
}

/** Takes out one line for each of the others that is like it. */
function without(lines: string[], others: string[]) {
  const left = new Map<string, number>();
  for (const line of others) left.set(line, (left.get(line) ?? 0) + 1);
  return lines.filter((line) => {
    const count = left.get(line) ?? 0;
    left.set(line, count - 1);
    return count <= 0;
  });
}
