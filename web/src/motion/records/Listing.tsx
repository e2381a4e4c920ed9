import { useState } from "react";
import { useTranslation } from "react-i18next";
import useSWR, { mutate } from "swr";
import { api, result } from "../../api/client";
import { ErrorNotice } from "../../ui/ErrorNotice";
import { useTask } from "../../ui/useTask";
import { type Mode, motionApi } from "../api";
import { Choice } from "./Choice";

export type ScoredMode = Exclude<Mode, "baduanjin">;

export const few = 10;

export function useLeaderboard(mode: ScoredMode, pageSize = few) {
  return useSWR(
    ["motion-board", mode, pageSize],
    () => result(api.GET("/api/motion/leaderboard", { params: { query: { mode, pageSize } } })),
    { keepPreviousData: true, dedupingInterval: 0 },
  );
}

/** The choice to be on the leaderboards, which is one for all games. It can also tell the player's rank in one. */
export function Listing({ mode, withRank }: { mode: ScoredMode; withRank?: boolean }) {
  const { t } = useTranslation();
  const { data: board, error } = useLeaderboard(mode);
  const [wanted, setWanted] = useState(false);
  const task = useTask();

  function choose(listed: boolean) {
    if (task.busy) return;
    setWanted(listed);
    task.run(async () => {
      await result(motionApi.PUT("/api/motion/leaderboard", { body: { listed } }));
      await mutate((key) => Array.isArray(key) && key[0] === "motion-board");
    });
  }

  return (
    <div className="stack">
      {board && (
        <Choice
          label={t("motion.board.optIn")}
          hint={withRank && board.own ? t("motion.board.own", board.own) : t("motion.board.aboutOptIn")}
          checked={task.busy ? wanted : board.listed}
          onChange={({ target }) => choose(target.checked)}
        />
      )}
      <ErrorNotice error={task.error ?? error} />
    </div>
  );
}
