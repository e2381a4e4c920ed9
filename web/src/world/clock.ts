import { useSyncExternalStore } from "react";
import { clockFace, everyTick } from "../table/Countdown";

let ahead = 0;

/** Notes the server's time, by which all of the world's deadlines are set. */
export function setClock(serverTime: number) {
  ahead = serverTime - Date.now();
}

export const now = () => Date.now() + ahead;

/** The whole seconds until a moment, which are negative once it has passed. */
export function useSecondsTo(moment: number) {
  return useSyncExternalStore(everyTick, () => Math.ceil((moment - now()) / 1000));
}

/** Whether a moment has come. Unlike the seconds, it renders again only once. */
export function useHasCome(moment: number) {
  return useSyncExternalStore(everyTick, () => now() >= moment);
}

export const duration = (seconds: number) => clockFace(Math.max(Math.ceil(seconds), 0));
