import { type CoordinateExtent, type Rect, useReactFlow, useViewportStore } from "@xyflow/react";
import { useEffect, useEffectEvent, useMemo } from "react";
import { anchorOf, type Layout } from "./layout";
import { keyOf } from "./tree";
import { atWork, type Cursor } from "./useCursor";

/** The room that is left around a graph, in pixels. */
export const margin = 28;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** Keeps in view what matters: the top of a function that is opened, the cursor, and the running node. */
export function useView(name: string, layout: Layout, cursor: Cursor, running: string | undefined) {
  const flow = useReactFlow();
  const width = useViewportStore((view) => view.width);
  const height = useViewportStore((view) => view.height);
  const { size } = layout;
  const zoomToFit = (room: number, length: number) => (room - 2 * margin) / length;

  /** Pans as little as will show a rectangle, or its top left if it is too large. */
  function reveal(rect: Rect | undefined, from = flow.getViewport(), gently = true) {
    const { zoom } = from;
    const along = (offset: number, start: number, length: number, room: number, spare: number) =>
      Math.max(Math.min(offset, room - spare - (start + length) * zoom), spare - start * zoom);
    const x = rect ? along(from.x, rect.x, rect.width, width, 12) : from.x;
    const y = rect ? along(from.y, rect.y, rect.height, height, Math.min(rect.y + margin, height / 6)) : from.y;
    const near = gently && !calm.matches && Math.abs(y - from.y) < height;
    if (gently && x === from.x && y === from.y) return;
    flow.setViewport({ x, y, zoom }, { duration: near ? 150 : 0, interpolate: "linear" });
  }

  function cursorBox() {
    const key = cursor.slot && keyOf(cursor.slot);
    const wire = key && layout.wires.find(({ slot }) => slot && keyOf(slot) === key);
    return wire ? { ...anchorOf(wire), width: 0, height: 0 } : layout.boxes.get(cursor.picked.at(-1) ?? "");
  }

  const begin = useEffectEvent(() => {
    const zoom = Math.min(1, Math.max(0.8, zoomToFit(width, size.width)));
    const from = { x: width < 500 ? 12 : margin, y: margin, zoom };
    reveal(cursorBox() ?? layout.boxes.get(running ?? ""), from, false);
  });
  const showCursor = useEffectEvent(() => reveal(cursorBox()));
  const showRunning = useEffectEvent((id: string) => reveal(layout.boxes.get(id)));

  const top = cursorBox()?.y;
  const ready = width > 0 && height > 0;
  useEffect(() => showCursor(), [cursor.moved, top, width, height]);
  useEffect(() => void (running && !atWork() && showRunning(running)), [running]);
  useEffect(() => void (ready && begin()), [name, ready]);

  // Some of the graph always stays in view, so it cannot be lost.
  const translateExtent = useMemo(
    (): CoordinateExtent => [
      [-width * 0.8, -height * 0.5],
      [size.width + width, size.height + height],
    ],
    [size.width, size.height, width, height],
  );

  function fit() {
    const zoom = Math.max(0.2, Math.min(1, zoomToFit(width, size.width), zoomToFit(height, size.height)));
    flow.setViewport({ x: (width - size.width * zoom) / 2, y: margin, zoom });
  }

  return { props: { translateExtent }, fit };
}
