import { createContext, use, useSyncExternalStore } from "react";

/** The same width as in the style sheets. */
const phone = matchMedia("(width < 700px)");

function subscribe(changed: () => void) {
  phone.addEventListener("change", changed);
  return () => phone.removeEventListener("change", changed);
}

/** Says that a table is in a narrow pane, however wide the screen. */
export const Cramped = createContext(false);

/** Whether the table's room is about as narrow as a phone's. */
export function useNarrow() {
  const onPhone = useSyncExternalStore(subscribe, () => phone.matches);
  return use(Cramped) || onPhone;
}
