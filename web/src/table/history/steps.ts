import { useState } from "react";
import { api, result, type Wire } from "../../api/client";
import type { Scene } from "../scene";

type Step = Wire["Step"];

const page = 30;

/** Puts later steps after earlier ones. If some are missing in between, the earlier ones are dropped. */
function joined(earlier: Step[], later: Step[]) {
  const last = earlier.at(-1)?.number ?? -1;
  const follows = later.some(({ number }) => number === last || number === last + 1);
  return follows ? [...earlier, ...later.filter(({ number }) => number > last)] : later;
}

/** The latest steps of a scene, and a way to get more unless those are all. */
export function useSteps({ recent, sessionId }: Scene) {
  const [wanted, setWanted] = useState(page);
  const [kept, keep] = useState({ recent, steps: recent });
  if (sessionId && kept.recent !== recent) keep({ recent, steps: joined(kept.steps, recent).slice(-wanted) });
  const steps = (sessionId ? kept.steps : recent).slice(-wanted);
  const first = steps[0]?.number ?? 0;

  async function loadEarlier() {
    const earlier: Step[] = [];
    const start = Math.max(first - page, 0);
    // A reply is cut short when its steps hold very many cards.
    while (sessionId && start + earlier.length < first) {
      const params = { path: { sessionId }, query: { from: start + earlier.length } };
      const more = await result(api.GET("/api/games/{sessionId}/history", { params }));
      if (more.length === 0) break;
      earlier.push(...more.filter(({ number }) => number < first + 1));
    }
    setWanted(Math.max(wanted, steps.length) + page);
    keep((now) => ({ ...now, steps: joined(earlier, now.steps) }));
  }

  const more = first > (sessionId ? 0 : (recent[0]?.number ?? 0));
  return { steps, loadEarlier: more ? loadEarlier : undefined };
}
