import { type Node, type OnNodeDrag, useReactFlow, type XYPosition } from "@xyflow/react";
import { useState } from "react";
import type { Slot } from "../design";
import { anchorOf, type Layout } from "./layout";
import type { Cursor } from "./useCursor";
import type { Edits } from "./useEdits";

/** How far from a wire's button a node may be dropped, to its right and in any other direction. */
const reach = { right: 320, other: 60 };

type Drag = { ids: string[]; carried: Set<string>; by: XYPosition; target?: Slot };

/** Drags nodes, with all that they hold, to another wire. Dropped anywhere else, they go back. */
export function useDrag(layout: Layout, cursor: Cursor, edits: Edits | undefined) {
  const flow = useReactFlow();
  const [drag, setDrag] = useState<Drag>();

  function follow(event: MouseEvent | TouchEvent, { id, position }: Node): Drag {
    const ids = cursor.picked.includes(id) ? cursor.picked : [id];
    const carried = drag?.carried ?? cursor.within(ids);
    const home = layout.boxes.get(id) ?? position;
    const point = "changedTouches" in event ? event.changedTouches[0] : event;
    const pointer = flow.screenToFlowPosition({ x: point?.clientX ?? 0, y: point?.clientY ?? 0 });
    let [target, least]: [Slot | undefined, number] = [undefined, reach.other];
    for (const wire of layout.wires) {
      if (!wire.slot || carried.has(wire.slot.parent ?? "")) continue;
      const { x, y } = anchorOf(wire);
      const across = pointer.x > x ? ((pointer.x - x) * reach.other) / reach.right : x - pointer.x;
      const distance = Math.hypot(across, pointer.y - y);
      if (distance < least) [target, least] = [wire.slot, distance];
    }
    return { ids, carried, by: { x: position.x - home.x, y: position.y - home.y }, target };
  }

  const onNodeDrag: OnNodeDrag = (event, node) => setDrag(follow(event, node));
  const onNodeDragStop: OnNodeDrag = (event, node) => {
    const { ids, target } = follow(event, node);
    setDrag(undefined);
    if (target) edits?.move(ids, target);
  };

  /** Gives a node as it is to be drawn during the drag. */
  const carried =
    drag &&
    (<Step extends Node>(node: Step): Step => {
      if (!drag.carried.has(node.id)) return node;
      const position = { x: node.position.x + drag.by.x, y: node.position.y + drag.by.y };
      return { ...node, position, dragging: true, zIndex: 2000, className: "carried" };
    });

  return { props: { onNodeDrag, onNodeDragStop }, carried, target: drag?.target };
}
