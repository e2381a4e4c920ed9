import { store, useStored } from "../../ui/stored";
import { useWorld } from "../context";

/** How far the character has read on this device, as the id of the last thing seen in each list. */
export function useSeen() {
  const key = `world-seen-${useWorld().me.playerId}`;
  const marks = new URLSearchParams(useStored(key));
  const seen = (list: string | number) => Number(marks.get(String(list)));

  function see(list: string | number, id: number) {
    if (id <= seen(list)) return;
    marks.set(String(list), String(id));
    store(key, String(marks));
  }

  return [seen, see] as const;
}
