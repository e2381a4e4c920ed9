import { ensureUser } from "../account/user";
import { api, Client, serverUrl, type Wire } from "../api/client";

export type Session = Wire["MotionSession"];
export type Mode = Session["mode"];
export type Config = Wire["MotionConfig"];
export type BallResult = Wire["BallResult"];
export type FruitResult = Wire["FruitResult"];
export type BaduanjinResult = Wire["BaduanjinResult"];

export const modes = ["ball", "fruit", "baduanjin"] as const satisfies Mode[];

/** Like `api`, but a write carries the session's CSRF token, and first makes a guest of a stranger. */
export const motionApi = new Client(serverUrl("")).api;

motionApi.use({
  async onRequest({ request }) {
    if (request.method === "GET") return;
    // The token is never kept: signing in changes it, and that may happen in another tab.
    const ask = () => api.GET("/api/user/csrf", { signal: request.signal });
    let { data, response } = await ask();
    if (response.status === 401) ({ data } = await ensureUser().then(ask));
    if (!data) throw new Error("There is no CSRF token.");
    request.headers.set("X-CSRF-Token", data.data.csrfToken);
  },
});
