import createClient, { type Client as Routes } from "openapi-fetch";
import type { paths } from "#schema";
import { resend, result } from "./request.ts";
import { LiveRoom, type RoomListener } from "./room.ts";
import type { Wire } from "./wire.ts";

/** An id for a move or a line of chat. Pages that came over plain HTTP have no crypto.randomUUID. */
export function newId() {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

/** One user's way to one server. */
export class Client {
  /** Every route, with its types. Pass what it gives to `result` or `reply`. */
  readonly api: Routes<paths>;
  /** The session that later requests and connections use. Without one, a browser sends the server's cookie. */
  token?: string;
  readonly #base: URL;

  /** The address includes the path under which a proxy serves the server, if one does. */
  constructor(address: string | URL, token?: string) {
    this.#base = new URL(address);
    if (!/^https?:$/.test(this.#base.protocol)) throw new TypeError(`${address} must begin with http:// or https://`);
    this.#base.pathname = this.#base.pathname.replace(/\/?$/, "/");
    this.token = token;
    this.api = createClient<paths>({ baseUrl: this.url("./").href });
    this.api.use({
      onRequest: ({ request }) => {
        if (this.token) request.headers.set("Authorization", `Bearer ${this.token}`);
      },
    });
  }

  /** Resolves one of the server's paths, such as a picture's. */
  url(path: string) {
    return new URL(path.replace(/^\//, ""), this.#base);
  }

  /** Signs in with only a nickname, and keeps the token. */
  async enterAsGuest(username: string) {
    const user = await result(this.api.POST("/api/user/guest", { body: { username } }));
    this.token = user.token;
    return user;
  }

  /** Follows a room, as its member or spectator, until it is closed. */
  follow(code: string, listener: RoomListener = {}) {
    return new LiveRoom(this, code, listener);
  }

  /** Lists legal answers to the user's prompt. */
  hints(sessionId: string, actionId: string) {
    const params = { path: { sessionId, actionId } };
    return resend((signal) => this.api.GET("/api/games/{sessionId}/actions/{actionId}/hints", { params, signal }));
  }

  /**
   * Answers a prompt, and gives the match as it then stands. A move whose reply is lost is sent again with the same
   * commandId. It names its prompt, so it can neither count twice nor land on a later turn.
   */
  move(sessionId: string, actionId: string, move: Wire["Move"], commandId = newId()) {
    const request = { params: { path: { sessionId, actionId } }, body: { ...move, commandId } };
    return resend((signal) => this.api.POST("/api/games/{sessionId}/actions/{actionId}", { ...request, signal }));
  }

  /** Says a line in the user's room. However often it is sent with one id, it is said once. */
  say(code: string, text: string, messageId = newId()) {
    return resend((signal) => this.api.POST("/api/room/chat", { body: { code, text, messageId }, signal }));
  }
}
