import { useMemo } from "react";
import { store, stored, useStored } from "../ui/stored";

const storageKey = "muted";
const most = 200;

/** The ids of the people whose chat this device hides. The server is not told, so they cannot find out. */
export function useMuted() {
  const ids = useStored(storageKey);
  return useMemo(() => ids.split(" "), [ids]);
}

export function setMuted(id: string, muted: boolean) {
  const others = stored(storageKey)
    .split(" ")
    .filter((other) => other && other !== id);
  store(storageKey, (muted ? [...others, id] : others).slice(-most).join(" "));
}
