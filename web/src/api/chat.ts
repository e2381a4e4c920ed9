import { api, result } from "./client";
import { resend } from "./resend";

/** An id for a line of chat. Pages that came over plain HTTP have no crypto.randomUUID. */
export function newMessageId() {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

/** Says a line in the user's room. However often it is sent with one id, it is said once. */
export function sendLine(code: string, text: string, messageId = newMessageId()) {
  return resend((signal) => result(api.POST("/api/room/chat", { body: { code, text, messageId }, signal })));
}
