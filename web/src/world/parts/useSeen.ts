import { useSyncExternalStore } from "react";
import { useWorld } from "../context";

function subscribe(changed: () => void) {
  addEventListener("storage", changed);
  return () => removeEventListener("storage", changed);
}

/** How far the character has read on this device, as the id of the last thing seen in each list. */
export function useSeen() {
  const key = `world-seen-${useWorld().me.playerId}`;
  const marks = new URLSearchParams(useSyncExternalStore(subscribe, () => localStorage.getItem(key) ?? ""));
  const seen = (list: string | number) => Number(marks.get(String(list)));

  function see(list: string | number, id: number) {
    if (id <= seen(list)) return;
    marks.set(String(list), String(id));
    localStorage.setItem(key, String(marks));
    dispatchEvent(new StorageEvent("storage")); // the browser tells only the other tabs
  }

  return [seen, see] as const;
}
