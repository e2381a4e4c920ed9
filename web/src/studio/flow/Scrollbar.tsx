import { useReactFlow, useViewportStore } from "@xyflow/react";
import { useTranslation } from "react-i18next";
import { margin } from "./useView";

/** Shows how far down a tall function the view is, and drags it anywhere. */
export function Scrollbar({ length }: { length: number }) {
  const { t } = useTranslation();
  const flow = useReactFlow();
  const [x, y, zoom] = useViewportStore((view) => view.transform);
  const hidden = length * zoom + 2 * margin - useViewportStore((view) => view.height);
  if (hidden <= 0) return null;
  return (
    <input
      type="range"
      className="flow-scrollbar"
      tabIndex={-1}
      aria-label={t("flow.scroll")}
      max={Math.ceil(hidden)}
      value={Math.round(margin - y)}
      onChange={({ target }) => flow.setViewport({ x, y: margin - target.valueAsNumber, zoom })}
    />
  );
}
