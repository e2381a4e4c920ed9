import { useLayoutEffect, useRef, useState } from "react";
import { Card } from "./Card";
import type { Size } from "./layout";
import type { Reading } from "./reading";

const none = new Map<string, Size>();

/**
 * Measures nodes before they are laid out, by drawing out of sight those that it has not seen. The graph draws only
 * what is in view, and measuring there would shift it under the reader as they scroll.
 *
 * The ruler must be rendered. The sizes, by their readings' keys, are missing until it has been, which is before the browser paints.
 * The style names whatever else they depend on, and is empty while nothing can be measured.
 */
export function useSizes(readings: Map<string, Reading>, style: string) {
  const element = useRef<HTMLDivElement>(null);
  const [known, setKnown] = useState({ style, sizes: none });
  const sizes = known.style === style ? known.sizes : none;
  const unseen = style ? [...readings.values()].filter(({ key }) => !sizes.has(key)) : [];
  const wanted = [...new Map(unseen.map((reading) => [reading.key, reading])).values()];

  useLayoutEffect(() => {
    if (wanted.length === 0) return;
    const next = new Map(sizes.size > 4 * readings.size + 2000 ? kept(sizes, readings) : sizes);
    for (const [index, { key }] of wanted.entries()) {
      const { width = 0, height = 0 } = element.current?.children[index]?.getBoundingClientRect() ?? {};
      next.set(key, { width: Math.ceil(width), height: Math.ceil(height) });
    }
    setKnown({ style, sizes: next });
  });

  const ruler = (
    <div ref={element} className="flow-ruler" inert>
      {wanted.map((reading) => (
        <Card key={reading.key} reading={reading} />
      ))}
    </div>
  );
  return { ruler, sizes: style && wanted.length === 0 ? sizes : undefined };
}

/** The sizes that are still in use. */
function kept(sizes: Map<string, Size>, readings: Map<string, Reading>) {
  const keys = new Set([...readings.values()].map(({ key }) => key));
  return [...sizes].filter(([key]) => keys.has(key));
}
