import { useCallback, useEffect, useLayoutEffect, useMemo, useRef, useState } from "react";
import {
  type Design,
  declarationAt,
  type Graph,
  type Place,
  placeInGraph,
  placeInSource,
  samePlace,
  toText,
  useCheck,
  useGraph,
} from "./design";
import type { Session } from "./draft/session";
import { emptyDesign, formOf, type Work } from "./draft/work";
import type { MainTab } from "./Tabs";
import type { Studio } from "./useStudio";

const blank = emptyDesign("");
const nowhere: Place[] = [];

type Options = {
  session: Session;
  work: Work;
  playerCount: number;
  tab: MainTab;
  open: (tab: MainTab) => void;
  showTable: () => void;
};

/** Works out all that the panes see of a draft, from its work and what the server says of that. */
export function useWorkbench({ session, work: { source }, playerCount, tab, open, showTable }: Options) {
  const isGraph = typeof source !== "string";
  const form = useMemo(() => formOf(source), [source]);
  const check = useCheck(source, { playerCount });
  const reading = useGraph(isGraph ? undefined : source, { playerCount });
  const graph = useLastReadable(isGraph ? undefined : reading.data);
  const design = isGraph ? source : (graph?.design ?? blank);
  const printed = usePrinted(isGraph && tab === "text" ? source : undefined);

  const [selected, setSelected] = useState<Place>();
  const [running, setRunning] = useState<Place>();
  const [unreached, setUnreached] = useState(nowhere);

  const shown = useRef({ form, design, graph, open });
  useLayoutEffect(() => {
    shown.current = { form, design, graph, open };
  });
  const select = useCallback((place: Place | undefined) => {
    const { form, design, graph, open } = shown.current;
    if (!place) return setSelected(undefined);
    const isFlow = design.functions.some(({ name }) => name === place.flow);
    const isPart = !place.node && !isFlow && (place.flow === "game" || declarationAt(place));
    const target = isPart && graph && form === "text" ? { ...place, ...placeInSource(graph, place) } : { ...place };
    setSelected(target);
    if (target.line) open("text");
    else if (isFlow) open("flow");
    else if (isPart && form === "graph") open("parts");
  }, []);

  const found = check.data?.problems;
  const problems = useMemo(() => (found ?? []).map((p) => ({ ...p, at: inBoth(graph, p.at) })), [found, graph]);
  const checked = useMemo(() => {
    const data = check.data;
    return data && graph ? { ...data, scopes: data.scopes.map((s) => ({ ...s, at: inBoth(graph, s.at) })) } : data;
  }, [check.data, graph]);
  const runningInBoth = useMemo(() => running && inBoth(graph, running), [running, graph]);
  const unreachedInBoth = useMemo(() => unreached.map((place) => inBoth(graph, place)), [unreached, graph]);
  const text = isGraph ? (printed ?? "") : source;

  const studio: Studio = useMemo(
    () => ({
      draftId: session.id,
      change: session.change,
      setText: session.setText,
      saved: session.saved,
      readOnly: typeof source === "string",
      check: checked,
      running: runningInBoth,
      unreached: unreachedInBoth,
      ...{ source, design, text, problems, selected, select, showTable, setRunning, setUnreached },
    }),
    [session, source, design, text, checked, problems, selected, select, showTable, runningInBoth, unreachedInBoth],
  );
  return {
    studio,
    form,
    checking: check,
    /** The draft cannot be shown in its other form as it is now. */
    unviewable: isGraph ? printed === "" : reading.data !== undefined && !reading.data.design,
  };
}

/** A graph stays while its text is between two states that can be read. */
function useLastReadable(graph: Graph | undefined) {
  const [last, setLast] = useState(graph);
  const current = graph && !graph.design ? last : graph;
  if (current !== last) setLast(current);
  return current;
}

/** Adds to a place in a source its place in the graph, so that both views can mark it. */
function inBoth(graph: Graph | undefined, place: Place): Place {
  if (!graph) return place;
  if (place.line) return { ...place, ...placeInGraph(graph, place) };
  return graph.origins.find(({ from }) => samePlace(from, place))?.at ?? place;
}

/** The text of a graph, which is empty if it has none. The last stays until the next has come. */
function usePrinted(design: Design | undefined) {
  const [text, setText] = useState<string>();
  useEffect(() => {
    if (!design) return;
    const abort = new AbortController();
    toText(design, {}, abort.signal).then(
      ({ text }) => setText(text),
      () => abort.signal.aborted || setText(""),
    );
    return () => abort.abort();
  }, [design]);
  return text;
}
