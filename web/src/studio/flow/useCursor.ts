import { useCallback, useEffect, useMemo, useState } from "react";
import { type Flow, idOf, type Place, type Slot, walk } from "../design";
import { useStudio } from "../useStudio";
import { finish, start } from "./layout";

export type Cursor = ReturnType<typeof useCursor>;

const nothing: Flow = { name: "main", body: [] };

/** Whether the focus is in the editor. An edit can move the running node, which must not then take the author away. */
export const atWork = () => document.querySelector(".flow:focus-within") !== null;

/** Where the author is: in which function, and at which of its nodes or at which slot between them. */
export function useCursor() {
  const { design, selected, select, running } = useStudio();
  const named = (name?: string) => design.functions.find((flow) => flow.name === name);

  // The open function is that of the selection or the running node, whichever changed last.
  const [seen, setSeen] = useState<{ selected?: Place; running?: Place; name?: string }>({});
  let { name } = seen;
  if (running !== seen.running || selected !== seen.selected) {
    if (running?.node !== seen.running?.node && named(running?.flow) && !atWork()) name = running?.flow;
    if (selected !== seen.selected && named(selected?.flow)) name = selected?.flow;
    setSeen({ selected, running, name });
  }
  const shown = named(name) ?? named("main") ?? design.functions[0] ?? nothing;
  const flow = shown.name;

  const [several, setSeveral] = useState<string[]>([]);
  const [gap, setGap] = useState<Slot>();
  const ids = useMemo(() => new Set([start, ...Array.from(walk(shown.body), idOf)]), [shown]);
  const node = selected?.node && selected.flow === flow ? selected.node : undefined;
  const picked = useMemo(
    () => (node ? (several.includes(node) ? several : [node]) : []).filter((id) => ids.has(id)),
    [node, several, ids],
  );
  const slot = picked.length === 0 && gap?.flow === flow && ids.has(gap.parent ?? start) ? gap : undefined;

  // Several nodes are picked only until one is selected from elsewhere.
  useEffect(() => setSeveral((ids) => (node && ids.includes(node) ? ids : [])), [node]);

  function pickAll(ids: string[]) {
    setSeveral(ids);
    setGap(undefined);
    select({ flow, node: ids.at(-1) });
  }

  return {
    flow,
    shown,
    /** The last of them is the one that the keyboard is at. */
    picked,
    slot,
    /** Changes whenever the cursor is put somewhere, even where it was. */
    moved: selected,
    pickAll,
    clear: () => pickAll([]),
    open: useCallback((flow: string, node?: string) => select({ flow, node }), [select]),

    /** Picks a node alone, or with others: then a second time takes it out again. */
    pick(id: string, withOthers = false) {
      if (id === finish) return pickAll([]);
      if (!withOthers || id === start) return pickAll([id]);
      const others = picked.filter((other) => other !== id && other !== start);
      pickAll(picked.includes(id) ? others : [...others, id]);
    },

    goTo(slot: Slot) {
      pickAll([]);
      setGap(slot);
    },

    /** The last node before a slot, in reading order. */
    before({ parent, branch, index }: Slot) {
      const holder = [...walk(shown.body)].find((statement) => idOf(statement) === parent);
      const block = holder ? holder[branch] : shown.body;
      const passed = [...(branch === "else" ? (holder?.body ?? []) : []), ...(block ?? []).slice(0, index)];
      return Array.from(walk(passed), idOf).at(-1) ?? parent ?? start;
    },

    /** Some nodes, with all that they hold. */
    within(ids: string[]) {
      const outer = [...walk(shown.body)].filter((statement) => ids.includes(idOf(statement)));
      return new Set(Array.from(walk(outer), idOf));
    },
  };
}
