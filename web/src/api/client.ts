import createClient from "openapi-fetch";
import type { components, paths } from "../../client/src/schema";

/** The wire's shapes by name, as in `Wire["Room"]`. */
export type Wire = components["schemas"];

/** Resolves one of the server's paths against the place where the app is mounted. */
export function serverUrl(path: string) {
  return new URL(path.replace(/^\//, ""), document.baseURI);
}

export const api = createClient<paths>({ baseUrl: serverUrl("").href });

/** A request that failed. Its status is 0 if no reply came from the server itself. */
export class Failure extends Error {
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
  const { data, error } = await exchange.catch(() => ({ data: undefined, error: undefined }));
  if (data) return data;
  // A proxy answers with a page of its own while the server is down.
  if (!error?.data) throw new Failure("The server cannot be reached.", 0, "unreachable");
  const { reason, problems, readings, match } = error.data;
  throw new Failure(error.message, error.code, reason, problems, readings, match);
}

/** Like reply, but gives only its data. */
export async function result<Data>(exchange: Exchange<{ data: Data }>): Promise<Data> {
  return (await reply(exchange)).data;
}
