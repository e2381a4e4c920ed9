import useSWR, { mutate } from "swr";
import { type CommandArguments, type CommandName, client, worldCommand } from "../api/client";

/** The groups of reads that go stale together. */
export type Topic =
  "own" | "map" | "market" | "sects" | "ranks" | "players" | "chat" | "private" | "notices" | "duels" | "reports";

/** Reads something of the world. The rest of the key tells it from the other reads of its topic. */
export function useRead<Data>(key: [Topic, ...unknown[]] | null, read: () => Promise<Data>) {
  return useSWR(key && ["world", ...key], read, { keepPreviousData: true, dedupingInterval: 0 });
}

/** Reads again what is on the page of some topics, or of all. */
export function refresh(...topics: Topic[]) {
  return mutate((key) => Array.isArray(key) && key[0] === "world" && (topics.length === 0 || topics.includes(key[1])));
}

const due = new Set<Topic>();

/** Like refresh, for news that the whole world hears: a flood of it costs one read, and not everyone's at once. */
export function refreshSoon(topic: Topic) {
  if (due.has(topic)) return;
  due.add(topic);
  setTimeout(() => due.delete(topic) && refresh(topic), 200 + Math.random() * 600);
}

/** Gives a command, and has the page show its effect by the time that it returns. A refusal means a stale page too. */
export async function command<Name extends CommandName>(name: Name, args: CommandArguments<Name>) {
  try {
    return await worldCommand(client, name, args);
  } finally {
    await refresh("own", "map", "market", "sects");
  }
}
