import { useEffect, useState } from "react";
import useSWRImmutable from "swr/immutable";
import { api, result, type Wire } from "../api/client";

/** Frames come a stretch at a time, so that a match opens as quickly however long it is. */
const stretchLength = 50;
/** How many earlier steps a scene tells of. Each stretch begins so far back. */
const stepsBefore = 24;

/**
 * The frames around one of a replay, in a view. While those are on their way, it gives the ones that it had, so the
 * table does not blink.
 */
export function useStretch(id: string, view: string, index: number) {
  // A slider that is dragged across many stretches needs only the last.
  const number = useSettled(Math.floor(index / stretchLength), 60);
  const current = useSWRImmutable(["replay", id, view, number], fetchStretch, { keepPreviousData: true });
  const more = (number + 1) * stretchLength < (current.data?.frameCount ?? 0);
  useSWRImmutable(more ? ["replay", id, view, number + 1] : null, fetchStretch);
  return current;
}

async function fetchStretch([, id, view, number]: [string, string, string, number]) {
  const [first, end] = [Math.max(number * stretchLength - stepsBefore, 0), (number + 1) * stretchLength];
  const page = (from: number) =>
    result(api.GET("/api/replays/{id}", { params: { path: { id }, query: { view, from, limit: end - from } } }));
  const replay = await page(first);
  // Large frames take several replies.
  for (let next = first + replay.frames.length; next < Math.min(end, replay.frameCount);) {
    next = first + replay.frames.push(...(await page(next)).frames);
  }
  return { ...replay, view };
}

/** Follows a value once it has stayed the same for some milliseconds. */
export function useSettled<Value>(value: Value, delay: number) {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), delay);
    return () => clearTimeout(timer);
  }, [value, delay]);
  return settled;
}

/** The scene of a frame, or of the nearest that is at hand. With all cards open, the user keeps their own place. */
export function sceneAt(replay: Wire["Replay"] & { view: string }, index: number, userId: string) {
  const { record, frames, view, viewerId, assets } = replay;
  const upTo = frames.filter((frame, i) => i === 0 || frame.index <= index).slice(-stepsBefore - 1);
  const frame = upTo.at(-1);
  return (
    frame && {
      ...frame,
      assets,
      userId,
      ruleId: record.ruleId,
      viewerId: view === "open" ? userId : viewerId,
      players: record.players,
      zones: view === "open" ? frame.zones.map(keepPilesShut) : frame.zones,
      recent: upTo.map(({ step }) => step),
    }
  );
}

/** A whole deck spread out would bury the hands. */
function keepPilesShut(zone: Wire["Zone"]) {
  return zone.seenBy === "nobody" && (zone.layout ?? "stack") === "stack" ? { ...zone, cards: [] } : zone;
}
