import { api, result, type Wire } from "./client";
import { resend } from "./resend";

export type Move = Wire["Move"];

/**
 * Answers a prompt, and gives the match as it then stands. A move whose reply is lost is sent again, which is safe:
 * it names its prompt, so it can neither count twice nor land on a later turn.
 */
export function sendMove(sessionId: string, actionId: string, move: Move) {
  const params = { path: { sessionId, actionId } };
  return resend((signal) =>
    result(api.POST("/api/games/{sessionId}/actions/{actionId}", { params, body: move, signal })),
  );
}
