import { useSyncExternalStore } from "react";

/** The same width as in the style sheets. */
const phone = matchMedia("(width < 700px)");

function subscribe(changed: () => void) {
  phone.addEventListener("change", changed);
  return () => phone.removeEventListener("change", changed);
}

/** Whether the screen is about as narrow as a phone's. */
export function useNarrow() {
  return useSyncExternalStore(subscribe, () => phone.matches);
}
