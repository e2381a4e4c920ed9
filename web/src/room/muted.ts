import { useMemo, useSyncExternalStore } from "react";

const storageKey = "muted";
const most = 200;

const stored = () => localStorage.getItem(storageKey) ?? "";

function subscribe(changed: () => void) {
  addEventListener("storage", changed);
  return () => removeEventListener("storage", changed);
}

/** The ids of the people whose chat this device hides. The server is not told, so they cannot find out. */
export function useMuted() {
  const ids = useSyncExternalStore(subscribe, stored);
  return useMemo(() => ids.split(" "), [ids]);
}

export function setMuted(id: string, muted: boolean) {
  const others = stored()
    .split(" ")
    .filter((other) => other && other !== id);
  localStorage.setItem(storageKey, (muted ? [...others, id] : others).slice(-most).join(" "));
  dispatchEvent(new StorageEvent("storage")); // the browser tells only the other tabs
}
