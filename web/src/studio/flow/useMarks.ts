import { useMemo } from "react";
import { useStudio } from "../useStudio";
import { start } from "./layout";

/** What the test table and the playtest say of a function's nodes, by id. */
export function useMarks(flow: string) {
  const { running, unreached } = useStudio();
  return useMemo(
    () => ({
      running: running?.flow === flow ? running.node : undefined,
      unreached: new Set(unreached.filter((place) => place.flow === flow).map(({ node }) => node ?? start)),
    }),
    [flow, running, unreached],
  );
}
