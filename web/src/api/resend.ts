import { isUncertain } from "./client";

const attempts = 10;
const pause = 1_000;
const answerWithin = 10_000;

/** Sends a request, and again while it is unknown whether it took effect. It must be one that counts only once. */
export async function resend<Data>(send: (signal: AbortSignal) => Promise<Data>) {
  for (let attempt = 1; ; attempt++) {
    try {
      return await send(AbortSignal.timeout(answerWithin));
    } catch (error) {
      if (!isUncertain(error) || attempt === attempts) throw error;
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  }
}
