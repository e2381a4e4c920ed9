import { useEffect } from "react";
import type { Session } from "./draft/session";

/** Undo and redo by their usual keys, except where text is typed that is no part of the draft. */
export function useUndoKeys(session: Session) {
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent) {
      // A keyboard without Latin letters has them by position.
      const key = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() : event.code.replace("Key", "").toLowerCase();
      if (!(event.ctrlKey || event.metaKey) || event.altKey || event.defaultPrevented || event.isComposing) return;
      const own = event.target instanceof Element && event.target.closest("dialog, [type=search], [data-own-undo]");
      if (key === "s") session.hurry();
      else if (own || (key !== "z" && key !== "y")) return;
      else if (key === "y" || event.shiftKey) session.redo();
      else session.undo();
      event.preventDefault();
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [session]);
}
