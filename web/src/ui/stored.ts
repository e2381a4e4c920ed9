import { useSyncExternalStore } from "react";

function subscribe(changed: () => void) {
  addEventListener("storage", changed);
  return () => removeEventListener("storage", changed);
}

export const stored = (key: string) => localStorage.getItem(key) ?? "";

/** A text that this device keeps, as any tab last stored it. */
export function useStored(key: string) {
  return useSyncExternalStore(subscribe, () => stored(key));
}

export function store(key: string, text: string) {
  localStorage.setItem(key, text);
  dispatchEvent(new StorageEvent("storage")); // the browser tells only the other tabs
}
