import { createContext, use, useState } from "react";
import { useTranslation } from "react-i18next";
import { api, result, type Wire } from "../../api/client";
import { useTask } from "../../ui/useTask";
import type { Picking } from "./picking";

/** Stands in for the server's list of legal moves, at a table that has no match there. */
export const HintSource = createContext<(() => Promise<Wire["Hints"]>) | undefined>(undefined);

/** Steps through the sets of cards that can be played in answer to a prompt, picking each in turn. */
export function useHints(path: { sessionId: string; actionId: string }, picking: Picking) {
  const { t } = useTranslation();
  const source = use(HintSource);
  const { busy, error, run } = useTask();
  const [known, setKnown] = useState<{ plays: string[][]; complete: boolean; at: number }>();

  async function fetchPlays() {
    const { moves, complete } = await (source?.() ??
      result(api.GET("/api/games/{sessionId}/actions/{actionId}/hints", { params: { path } })));
    // The same cards may serve several actions or readings.
    const plays = new Map(moves.flatMap(({ cardIds }) => (cardIds?.length ? [[String(cardIds), cardIds]] : [])));
    return { plays: [...plays.values()], complete, at: -1 };
  }

  async function step() {
    const { plays, complete, at } = known ?? (await fetchPlays());
    const next = (at + 1) % plays.length;
    if (!plays[next]) throw new Error(t("table.noHint"));
    setKnown({ plays, complete, at: next });
    picking.pick(plays[next]);
  }

  const showing = known && String(known.plays[known.at]) === String(picking.picked);
  return {
    next: () => void (busy || run(step)),
    /** Such as "2/7", while the cards picked are those of a hint. */
    position: showing ? `${known.at + 1}/${known.plays.length}${known.complete ? "" : "+"}` : undefined,
    error,
  };
}
