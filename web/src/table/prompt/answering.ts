import { useState } from "react";
import type { Wire } from "../../api/client";
import type { Attempt } from "./Prompt";
import { usePicking } from "./picking";

type Move = Wire["Move"];

/** All that a Prompt needs to be answered, one attempt at a time. `submit` throws if the move is refused. */
export function useAnswering(
  prompt: Wire["Prompt"] | undefined,
  submit: (move: Move, actionId: string) => Promise<void>,
) {
  const [latest, setLatest] = useState<Attempt & { actionId: string }>();
  const attempt = latest?.actionId === prompt?.actionId ? latest : undefined;
  const picking = usePicking(prompt, onMove);

  async function onMove(move: Move) {
    if (!prompt || attempt?.busy) return;
    const sent = { actionId: prompt.actionId, move, busy: true };
    setLatest(sent);
    try {
      await submit(move, prompt.actionId);
    } catch (error) {
      setLatest((now) => (now === sent ? { ...sent, busy: false, error } : now));
    }
  }

  return { picking, attempt, onMove };
}
