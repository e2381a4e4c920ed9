import type { Wire } from "./wire.ts";

/** A request that failed. Its status is 0 if no reply came from the server itself. */
export class Failure extends Error {
  override readonly name = "Failure";

  constructor(
    message: string,
    readonly status: number,
    readonly reason: string,
    readonly problems: Wire["Problem"][] = [],
    readonly readings: Wire["Reading"][] = [],
    readonly match?: Wire["FailedMatch"],
  ) {
    super(message);
  }
}

/** Whether a request that failed so may or may not have taken effect, and is worth sending again. */
export function isUncertain(error: unknown) {
  return error instanceof Failure && (error.status === 0 || error.reason === "resend");
}

type Exchange<Reply> = Promise<{ data?: Reply; error?: Wire["Failure"] }>;

/** Waits for a reply that is a success, and otherwise throws a Failure. */
export async function reply<Reply>(exchange: Exchange<Reply>): Promise<Reply> {
  const { data, error } = await exchange.catch((cause) => {
    throw unreachable(cause);
  });
  if (data) return data;
  // A proxy answers with a page of its own while the server is down.
  if (!error?.data) throw unreachable(error);
  const { reason, problems, readings, match } = error.data;
  throw new Failure(error.message, error.code, reason, problems, readings, match);
}

/** Like reply, but gives only its data. */
export async function result<Data>(exchange: Exchange<{ data: Data }>): Promise<Data> {
  return (await reply(exchange)).data;
}

/** The failure of a request that may or may not have arrived. */
export function unreachable(cause?: unknown) {
  return Object.assign(new Failure("The server cannot be reached.", 0, "unreachable"), { cause });
}

const attempts = 10;
const pause = 1_000;
const answerWithin = 10_000;

/** Sends a request, and again while it is unknown whether it took effect. It must be one that counts only once. */
export async function resend<Data>(send: (signal: AbortSignal) => Exchange<{ data: Data }>): Promise<Data> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await result(send(AbortSignal.timeout(answerWithin)));
    } catch (error) {
      if (!isUncertain(error) || attempt === attempts) throw error;
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  }
}
