import { readFile } from "node:fs/promises";
import { expect, type WebSocketRoute } from "@playwright/test";
import type { Wire } from "../src/api/client";
import { Seat } from "./seat";

/** A deaf link carries commands but no replies, a busy one refuses them for now, and a dead one cannot be opened. */
type Link = "sound" | "deaf" | "busy" | "dead";

/** Someone who keeps the record of a game on paper, over a socket that a test can break. */
export class Facilitator extends Seat {
  /** Every command that the page has sent, whether or not it arrived. */
  readonly sent: { commandId: string; type: string }[] = [];
  /** How many of the server's messages a deaf link has lost. */
  lost = 0;
  #link: Link = "sound";
  #socket?: WebSocketRoute;

  static async start({ name, page }: Seat, address = "library-walk") {
    const facilitator = new Facilitator(name, page);
    await page.routeWebSocket(/sessionId=/, (socket) => facilitator.#relay(socket));
    await page.goto(`/twin/new/${address}`);
    await facilitator.begin();
    return facilitator;
  }

  async begin() {
    await this.page.getByLabel("Player 1").fill("Ann");
    await this.page.getByLabel("Player 2").fill("Bo");
    await this.button("Start the game").click();
    await expect(this.pad).toContainText("All saved");
  }

  async setLink(link: Link) {
    this.#link = link;
    if (link === "dead") await this.#socket?.close();
  }

  #relay(socket: WebSocketRoute) {
    if (this.#link === "dead") return socket.close();
    this.#socket = socket;
    const server = socket.connectToServer();
    socket.onMessage((text) => {
      const message = JSON.parse(String(text));
      if (message.commandId) this.sent.push(message);
      if (this.#link !== "busy") server.send(text);
      else socket.send(JSON.stringify({ type: "REJECTED", commandId: message.commandId, code: "RATE_LIMITED" }));
    });
    server.onMessage((text) => (this.#link === "deaf" ? this.lost++ : socket.send(text)));
  }

  get pad() {
    return this.region("Enter moves");
  }

  get id() {
    return this.page.url().split("/").at(-1);
  }

  /** Taps buttons in turn, each once it can be. */
  async tap(...names: string[]) {
    for (const name of names) await this.pad.getByRole("button", { name: reading(name) }).click();
  }

  async menu(name: string) {
    if (!(await this.button(name).isVisible())) await this.button("Menu").click();
    await this.button(name).click();
  }

  async byHand(player: string, action: string, steps?: number) {
    await this.button("Other move").click();
    await this.page.getByLabel("Player", { exact: true }).selectOption(player);
    await this.page.getByLabel("Action").selectOption(action);
    if (steps !== undefined) await this.page.getByLabel("Steps").fill(String(steps));
    await this.button("Enter").click();
  }

  /** Answers an open check by tapping a station for each piece that is left. */
  async report(...stations: string[]) {
    for (const name of stations) await this.page.getByRole("dialog").getByRole("button", { name }).click();
    await this.button("Compare with the screen").click();
  }

  /** The events that the server has. */
  async events() {
    const reply = await this.page.request.get(`/api/twin/sessions/${this.id}/events`);
    return ((await reply.json()).data as Wire["TwinSync"]).events;
  }

  async downloadLog() {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.menu("Download the log")]);
    const path = await file.path();
    return { path, lines: (await readFile(path, "utf8")).trim().split("\n") };
  }
}

/** Words with their names, whatever marks isolate those. */
export function reading(words: string) {
  return new RegExp([...words].map((letter) => letter.replace(/[().?]/, "\\$&")).join("\\p{Cf}*"), "u");
}

/** The name of the station where a page draws a player's piece. */
export function stationOf({ page }: Seat, player: string) {
  return page.locator(".felt .cell", { has: page.getByRole("img", { name: `${player}: Pawn` }) }).locator("small");
}
