import { useViewportStore, ViewportPortal, type XYPosition } from "@xyflow/react";
import { memo } from "react";
import { useTranslation } from "react-i18next";
import type { Slot } from "../design";
import { Icon } from "../Icon";
import { anchorOf, type Layout, type Wire } from "./layout";
import { keyOf } from "./tree";

type Props = {
  layout: Layout;
  /** The slot that the keyboard is at, or that a dragged node would drop into. */
  active: string | undefined;
  /** What a slot's button is called. */
  describe: (slot: Slot, before?: string) => string;
  /** Without it, the wires have no buttons. */
  onAdd?: (slot: Slot) => void;
};

/** Wires are drawn for whole bands of this height, so that most frames of a pan change nothing. */
const band = 400;

/** The frames of loops and the wires between nodes, as far as they are in view. */
export const Wires = memo(function Wires({ layout, active, describe, onAdd }: Props) {
  const { t } = useTranslation();
  const top = useViewportStore(({ transform: [, y, zoom] }) => Math.floor(-y / zoom / band - 0.25) * band);
  const bottom = useViewportStore(({ transform: [, y, zoom], height }) => Math.ceil((height - y) / zoom / band) * band);
  const wires = layout.wires.filter(
    ({ points }) => points.some(({ y }) => y >= top) && points.some(({ y }) => y <= bottom),
  );
  const frames = [...layout.frames].filter(([, { y, height }]) => y + height >= top && y <= bottom);

  return (
    <ViewportPortal>
      <svg className="flow-wires" aria-hidden="true">
        {frames.map(([id, frame]) => (
          <rect key={id} {...frame} rx={10} />
        ))}
        <path d={wires.map((wire) => (wire.dashed ? "" : line(wire))).join("")} />
        <path d={wires.map((wire) => (wire.dashed ? line(wire) : "")).join("")} className="dashed" />
        <path d={wires.map(arrowhead).join("")} className="heads" />
      </svg>
      {wires.map((wire) => {
        const { slot, label } = wire;
        if (!slot || !(onAdd || label)) return null;
        const { x, y } = anchorOf(wire);
        const key = keyOf(slot);
        return (
          <div key={key} className="flow-slot" style={{ left: x, top: y }}>
            {onAdd && (
              <button
                type="button"
                id={`flow-${key}`}
                className="nopan"
                tabIndex={-1}
                aria-label={describe(slot, wire.after)}
                data-active={key === active || undefined}
                onClick={(event) => {
                  event.stopPropagation();
                  onAdd(slot);
                }}
              >
                <Icon name="add" />
              </button>
            )}
            {label && <span data-label={label}>{t(`flow.${label}`)}</span>}
          </div>
        );
      })}
    </ViewportPortal>
  );
});

const radius = 9;

/** A path through a wire's points, with round corners. */
function line({ points }: Wire) {
  return points
    .map((point, index) => {
      const [before, after] = [points[index - 1], points[index + 1]];
      if (!before) return `M${point.x} ${point.y}`;
      if (!after) return `L${point.x} ${point.y}`;
      return `L${towards(point, before)}Q${point.x} ${point.y} ${towards(point, after)}`;
    })
    .join("");
}

function towards(from: XYPosition, to: XYPosition) {
  const step = (distance: number) => Math.max(-radius, Math.min(radius, distance));
  return `${from.x + step(to.x - from.x)} ${from.y + step(to.y - from.y)}`;
}

function arrowhead({ points, arrow }: Wire) {
  const [from, to] = points.slice(-2);
  if (!arrow || !from || !to) return "";
  return `M${to.x} ${to.y}l-4.5 ${to.y > from.y ? -7 : 7}h9z`;
}
