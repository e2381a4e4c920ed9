import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { BrowserContextOptions } from "@playwright/test";
import type { Wire } from "../src/api/client";
import { Remote } from "./remote";
import type { Seat } from "./seat";

/** The two screens at which every game is checked. Without motion, a test need not wait for cards to land. */
export const screens = {
  desktop: { viewport: { width: 1280, height: 800 }, reducedMotion: "reduce" },
  phone: { viewport: { width: 390, height: 844 }, reducedMotion: "reduce", isMobile: true, hasTouch: true },
} satisfies Record<string, BrowserContextOptions>;

export type Setup = {
  playerCount?: number;
  options?: Record<string, string>;
  roundTime?: number;
  spectators?: boolean;
  /** The names of the other players, who have no page. Without them, bots play. */
  friends?: string[];
};

/** A bundled game's id, or rules to publish: their text, or a WildCard export. */
type Game = string | { design: unknown; name?: string };

/** Takes a newcomer straight to a table, by the API. It gives each seat's remote, the newcomer's own first. */
export async function sitDown({ name, page }: Seat, game: Game, { friends, ...setup }: Setup = {}) {
  const own = new Remote(page.request);
  await own.call("user/guest", { username: name });
  const ruleId = typeof game === "string" ? game : await publish(own, game);
  const form = {
    ruleId,
    roundTime: 300,
    ...setup,
    ...(friends ? { playerCount: friends.length + 1 } : { strength: "easy" }),
  };
  const { code } = await own.call<Wire["Room"]>(friends ? "room/create" : "room/play-now", form);
  await page.goto(`/room/${code}`);
  const seats: [Remote, ...Remote[]] = [own];
  for (const friend of friends ?? []) seats.push(await Remote.join(page.url(), friend));
  if (friends) await page.getByRole("button", { name: "Start", exact: true }).click();
  await page.locator(".felt").waitFor();
  return seats;
}

/** Publishes by the API, and gives the game's id. */
export async function publish(author: Remote, game: Exclude<Game, string>) {
  const { id } = await author.call<Wire["Draft"]>("rules/drafts", {
    name: "House game",
    playerCount: 2,
    description: "",
    ...game,
  });
  return (await author.call<Wire["Publication"]>(`rules/drafts/${id}/publish`, {})).ruleId;
}

/** Has the seats other than the first make a legal move each time they are asked, until only the first is. */
export async function othersMove(seats: [Remote, ...Remote[]]) {
  for (;;) {
    const match = await seats[0].look();
    const prompt = match.prompts.find(({ playerId }) => playerId !== match.viewerId);
    const mover = seats[match.players.findIndex(({ id }) => id === prompt?.playerId)];
    if (!prompt || !mover) return match;
    const { moves } = await mover.hints(match, prompt);
    await mover.answer(match, prompt, quietest(moves));
  }
}

/** A move that keeps a match going: the last that names no amount, which is a call rather than a fold or a raise. */
export function quietest(moves: Wire["Move"][]) {
  return (moves.findLast(({ values }) => !values) ?? moves[0]) as Wire["Move"];
}

/** One of the small games that exist for these tests. */
export function testGame(name: string) {
  return { design: readFileSync(join(import.meta.dirname, "games", `${name}.star`), "utf8") };
}
