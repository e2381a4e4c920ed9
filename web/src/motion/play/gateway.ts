// Everything that the games send to the server is sent from here. None of it is a frame or a joint.

import { resend } from "../../api/client";
import { motionApi, type Session } from "../api";
import type { Mode, Result } from "./config";

function about({ sessionId }: Pick<Session, "sessionId">, signal: AbortSignal) {
  return { params: { path: { id: sessionId } }, signal };
}

/** Opens a session for a player who has accepted the camera notice. */
export async function openSession(mode: Mode) {
  const body = { sessionId: crypto.randomUUID(), mode };
  await resend((signal) => motionApi.POST("/api/motion/sessions", { body, signal }));
  return consentToCamera(body, true);
}

export function consentToCamera(session: Pick<Session, "sessionId">, camera: boolean) {
  return resend((signal) =>
    motionApi.PUT("/api/motion/sessions/{id}/consent", { ...about(session, signal), body: { camera } }),
  );
}

export function startSession(session: Session) {
  return resend((signal) => motionApi.POST("/api/motion/sessions/{id}/start", about(session, signal)));
}

/** Hands in one result. Every try sends the same, which the server counts once. */
export class ResultGateway {
  readonly result: Readonly<Result>;
  #reply?: Promise<Session>;

  constructor(
    private readonly session: Session,
    result: Result,
  ) {
    this.result = structuredClone(result);
  }

  /** Gives the settled session. It joins a try that is under way or has succeeded, and otherwise makes a new one. */
  submit() {
    this.#reply ??= resend((signal) => this.#post(signal)).catch((error) => {
      this.#reply = undefined;
      throw error;
    });
    return this.#reply;
  }

  /** Like submit, for a caller who has nowhere to show a failure. */
  submitUnseen() {
    this.submit().catch(() => {});
  }

  #post(signal: AbortSignal) {
    const [request, body] = [about(this.session, signal), this.result];
    switch (body.mode) {
      case "ball":
        return motionApi.POST("/api/motion/sessions/{id}/results/ball", { ...request, body });
      case "fruit":
        return motionApi.POST("/api/motion/sessions/{id}/results/fruit", { ...request, body });
      case "baduanjin":
        return motionApi.POST("/api/motion/sessions/{id}/results/baduanjin", { ...request, body });
    }
  }
}
