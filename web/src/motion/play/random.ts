/** Gives a number from the first up to the second. */
export type Random = (least?: number, most?: number) => number;

/** The same seed gives the same numbers, so a session's course and fruit follow from its id. */
export function seeded(seed: string): Random {
  let state = [...seed].reduce((hash, letter) => Math.imul(hash ^ letter.charCodeAt(0), 0x01000193), 1);
  return (least = 0, most = 1) => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return least + (((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32) * (most - least);
  };
}
