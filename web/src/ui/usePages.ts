import { useState } from "react";
import useSWR from "swr";

type Page = { offset: number; limit: number };

export type Pages<Item> = ReturnType<typeof usePages<Item & { id: string }>>;

const limit = 24;

/**
 * A list that grows by a page at a time, and starts again when its key changes. What was there stays until the new list
 * has come, so that searching does not flicker. With a null key it fetches nothing.
 */
export function usePages<Item extends { id: string }>(
  key: string[] | null,
  fetchPage: (page: Page) => Promise<Item[]>,
) {
  const name = JSON.stringify(key);
  const [wanted, setWanted] = useState({ name, pages: 1 });
  const pages = wanted.name === name ? wanted.pages : 1;
  const { data, error, mutate } = useSWR(
    key && [...key, pages],
    // Earlier pages are fetched again, as their items may have moved on to later ones.
    () => Promise.all(Array.from({ length: pages }, (_, page) => fetchPage({ offset: page * limit, limit }))),
    { keepPreviousData: key !== null, dedupingInterval: 0 },
  );
  return {
    items: data && [...new Map(data.flat().map((item) => [item.id, item])).values()],
    error: error as unknown,
    reload: mutate,
    more: data?.at(-1)?.length === limit ? () => setWanted({ name, pages: data.length + 1 }) : undefined,
  };
}
