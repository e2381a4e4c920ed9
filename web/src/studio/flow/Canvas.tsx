import { type Node, type NodeProps, Panel, ReactFlow, useReactFlow } from "@xyflow/react";
import { createContext, use, useMemo, useRef } from "react";
import { useTranslation } from "react-i18next";
import type { Slot } from "../design";
import { Card } from "./Card";
import { IconButton } from "./IconButton";
import { finish, type Layout, start } from "./layout";
import { plainly, type Reading } from "./reading";
import { Scrollbar } from "./Scrollbar";
import { keyOf } from "./tree";
import type { Cursor } from "./useCursor";
import { useDrag } from "./useDrag";
import type { Edits } from "./useEdits";
import { useMarks } from "./useMarks";
import { useView } from "./useView";
import { Wires } from "./Wires";
import "@xyflow/react/dist/base.css";
import "./canvas.css";

type Step = Node<{ reading: Reading; running: boolean; unreached: boolean }>;

const Open = createContext<(flow: string) => void>(() => {});

function StepNode({ data: { reading, running, unreached } }: NodeProps<Step>) {
  const { t } = useTranslation();
  return (
    <>
      <Card reading={reading} onOpen={use(Open)} />
      {(running || unreached) && <span className="flow-flag">{t(running ? "flow.running" : "flow.unreached")}</span>}
    </>
  );
}

const nodeTypes = { step: StepNode };
const noHandles: Step["handles"] = [];
const touch = matchMedia("(pointer: coarse)");

type Props = {
  /** The function that is laid out. */
  flow: string;
  layout: Layout;
  readings: Map<string, Reading>;
  cursor: Cursor;
  /** Missing when the graph is only to be read. */
  edits?: Edits;
  onAdd: (slot: Slot) => void;
};

/** One function, laid out, to pan, zoom, pick from and drag within. */
export function Canvas({ flow: name, layout, readings, cursor, edits, onAdd }: Props) {
  const { t } = useTranslation();
  const flow = useReactFlow();
  const marks = useMarks(name);
  const view = useView(name, layout, cursor, marks.running);
  const drag = useDrag(layout, cursor, edits);
  const boxed = useRef<Set<string>>(undefined);
  const { picked } = cursor;
  const editable = edits !== undefined;

  const still = useMemo(() => {
    const selection = new Set(picked);
    return [...layout.boxes].flatMap(([id, { x, y, width, height }]): Step[] => {
      const reading = readings.get(id);
      if (!reading) return [];
      const [selected, running, unreached] = [selection.has(id), marks.running === id, marks.unreached.has(id)];
      const step = id !== start && id !== finish;
      return [
        {
          id,
          type: "step",
          position: { x, y },
          measured: { width, height },
          width,
          height,
          handles: noHandles,
          data: { reading, running, unreached },
          selected,
          selectable: step,
          // A finger pans the graph, unless it is on a node that has been picked.
          draggable: step && editable && (selected || !touch.matches),
          className: `${running ? "running" : ""} ${unreached ? "unreached" : ""}`,
          ariaRole: "group",
          ariaLabel: plainly(reading.sentence),
          domAttributes: {
            "aria-roledescription": undefined,
            "aria-current": running ? "step" : undefined,
            ...{ id: elementOf(id) },
          },
        },
      ];
    });
  }, [layout, readings, marks, picked, editable]);

  const nodes = drag.carried ? still.map(drag.carried) : still;
  const active = drag.target ?? cursor.slot;

  function describe({ parent, branch, index }: Slot, before?: string) {
    const node = plainly(readings.get((index > 0 ? before : parent) ?? start)?.sentence ?? []);
    if (index > 0 || !parent) return t("flow.addAfter", { node });
    return t(branch === "else" ? "flow.addOtherwise" : "flow.addInside", { node });
  }

  return (
    <Open value={cursor.open}>
      <ReactFlow
        nodes={nodes}
        nodeTypes={nodeTypes}
        aria-label={t("flow.nodes")}
        onlyRenderVisibleElements
        disableKeyboardA11y
        nodesFocusable={false}
        nodesConnectable={false}
        selectNodesOnDrag={false}
        deleteKeyCode={null}
        multiSelectionKeyCode={null}
        panActivationKeyCode={null}
        panOnScroll
        panOnScrollSpeed={1}
        zoomOnDoubleClick={false}
        minZoom={0.2}
        maxZoom={1.5}
        nodeDragThreshold={5}
        paneDragThreshold={4}
        {...view.props}
        {...drag.props}
        onNodeClick={(event, { id }) => cursor.pick(id, event.shiftKey || event.ctrlKey || event.metaKey)}
        onPaneClick={cursor.clear}
        onSelectionStart={() => {
          boxed.current = new Set();
          cursor.clear();
        }}
        onNodesChange={(changes) => {
          if (!boxed.current) return;
          for (const { id, selected } of changes.getByType("select")) boxed.current[selected ? "add" : "delete"](id);
        }}
        onSelectionEnd={() => {
          cursor.pickAll([...layout.boxes.keys()].filter((id) => boxed.current?.has(id)));
          boxed.current = undefined;
        }}
      >
        <Wires layout={layout} active={active && keyOf(active)} describe={describe} onAdd={edits && onAdd} />
        <Panel position="top-right" className="flow-zoom">
          <IconButton icon="add" label={t("flow.zoomIn")} onClick={() => flow.zoomIn()} />
          <IconButton icon="minus" label={t("flow.zoomOut")} onClick={() => flow.zoomOut()} />
          <IconButton icon="fit" label={t("flow.fit")} onClick={() => view.fit()} />
        </Panel>
        <Scrollbar length={layout.size.height} />
      </ReactFlow>
    </Open>
  );
}

/** The id of a node's element. */
export const elementOf = (id: string) => `flow-${encodeURIComponent(id)}`;
