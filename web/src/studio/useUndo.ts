import { useEffect, useEffectEvent } from "react";
import { sections } from "./design";
import type { Session } from "./draft/session";
import type { Work } from "./draft/work";
import type { MainTab } from "./Tabs";

/**
 * Gives undo and redo, and binds their usual keys except where text is typed that is no part of the draft. A step
 * that cannot be seen in the open tab opens the one where it can.
 */
export function useUndo(session: Session, tab: MainTab, open: (tab: MainTab) => void) {
  function step(way: "undo" | "redo") {
    const before = session.read().history.present;
    session[way]();
    const where = onlyIn(before, session.read().history.present);
    if (where && where !== tab && tab !== "text") open(where);
  }

  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || event.defaultPrevented || event.isComposing) return;
    // A keyboard without Latin letters has them by position.
    const key = (/^[ -~]$/.test(event.key) ? event.key : event.code.replace("Key", "")).toLowerCase();
    const own = event.target instanceof Element && event.target.closest("dialog, [type=search], [data-own-undo]");
    if (key === "s") session.hurry();
    else if (own || (key !== "z" && key !== "y")) return;
    else step(key === "y" || event.shiftKey ? "redo" : "undo");
    event.preventDefault();
  });
  useEffect(() => {
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);

  return step;
}

/** The tab in which two graphs differ, if there is just one. The name is in the bar above them all. */
function onlyIn({ source: a }: Work, { source: b }: Work): MainTab | undefined {
  if (typeof a === "string" || typeof b === "string" || a.name !== b.name) return undefined;
  const inFlow = a.functions !== b.functions;
  const inParts = a.players !== b.players || sections.some((section) => a[section] !== b[section]);
  return inFlow === inParts ? undefined : inFlow ? "flow" : "parts";
}
