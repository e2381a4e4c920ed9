const letters = new Intl.Segmenter();

/** A colour of its own for each character or sect. Steps of the golden angle keep neighbouring ids far apart. */
export const colourOf = (id: number) => `oklch(0.52 0.16 ${(id * 137.5 + 60) % 360})`;

/** A name's first letter, stamped. The style sheet draws it, so that it is no part of the text around it. */
export function Seal({ id, name }: { id: number; name: string }) {
  const [initial] = letters.segment(name);
  return <span className="seal" style={{ background: colourOf(id) }} data-initial={initial?.segment} aria-hidden />;
}
