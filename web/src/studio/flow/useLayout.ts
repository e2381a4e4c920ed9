import { useCallback, useMemo, useRef, useState } from "react";
import type { Flow } from "../design";
import { useStudio } from "../useStudio";
import { type Layout, layOut } from "./layout";
import type { Reading } from "./reading";
import { stops } from "./tree";
import { useSizes } from "./useSizes";

/** The width in pixels up to which the editor has one narrow column. */
const narrow = 600;

/** Lays a function out to suit the editor's width. The root is a ref for the editor, within which the ruler goes. */
export function useLayout(flow: Flow, readings: Map<string, Reading>) {
  const { design, readOnly } = useStudio();
  const [room, setRoom] = useState<"" | "narrow" | "wide">("");
  const root = useCallback((element: HTMLDivElement) => {
    const observer = new ResizeObserver(() => {
      const width = element.clientWidth;
      setRoom(width === 0 ? "" : width > narrow ? "wide" : "narrow");
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  const { ruler, sizes } = useSizes(readings, room);

  // While new nodes are measured, and while the editor is hidden, the last layout stands.
  const last = useRef<{ flow: string; layout: Layout; readings: typeof readings }>(undefined);
  last.current = useMemo(() => {
    if (!sizes) return last.current;
    const layout = layOut(flow.name, flow.body, {
      sizeOf: (id) => sizes.get(readings.get(id)?.key ?? "") ?? { width: 0, height: 0 },
      stops: (statement) => stops(statement, design),
      roomy: room === "wide",
      editable: !readOnly,
    });
    return { flow: flow.name, layout, readings };
  }, [flow, readings, sizes, design, room, readOnly]);

  return { root, ruler, laid: last.current };
}
