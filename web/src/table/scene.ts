import type { Wire } from "../api/client";
import { shownName } from "../i18n/names";

/** What there is to draw of a match at one moment. A live snapshot is a scene, and so is each frame of a replay. */
export type Scene = Pick<Wire["Snapshot"], "viewerId" | "zones" | "variables" | "boards" | "recent" | "assets"> & {
  players: Player[];
  prompts: { playerId: string; about?: string; timer?: number; deadlineAt?: number | null }[];
  clockOffset?: number;
  /** The match whose history has the steps before the recent ones. */
  sessionId?: string;
  ruleId?: string;
  /** Who is looking, if they are not the viewer, as in a replay from another seat. */
  userId?: string;
  /** It changes when steps are taken back, and their numbers are used again. */
  takenBack?: number;
};

export type Player = Wire["Player"] & { online?: boolean; playedByBot?: boolean };

export type Owner = Pick<Wire["ZoneName"], "ownerId" | "team">;

/** The owner of whatever belongs to no player or team. */
export const table: Owner = { ownerId: "" };

export function sameOwner(a: Owner, b: Owner) {
  return a.ownerId === b.ownerId && a.team === b.team;
}

export function nameOf({ players }: Pick<Scene, "players">, playerId: string) {
  return shownName(players.find(({ id }) => id === playerId)?.username ?? "");
}

export function sameZone(a: Wire["ZoneName"], b: Wire["ZoneName"]) {
  return a.name === b.name && sameOwner(a, b);
}

export function zoneKey({ ownerId, team, name }: Wire["ZoneName"]) {
  return `${ownerId}/${team ?? ""}/${name}`;
}

export function isOffTable({ zones }: Pick<Scene, "zones">, name: Wire["ZoneName"]) {
  return zones.some((zone) => zone.layout === "none" && sameZone(zone, name));
}

/** The number of the latest step. */
export function stepNumber({ recent }: Pick<Scene, "recent">) {
  return recent.at(-1)?.number ?? 0;
}

/** Enough steps for a turn of the largest table. A replay's scene has many more. */
export function lately({ recent }: Pick<Scene, "recent">) {
  return recent.slice(-12);
}

/** The step in which a card came to a zone from a player, if it did so lately. */
export function layingOf(scene: Scene, zone: Wire["ZoneName"], card: Wire["Card"]) {
  const brings = ({ type, to, cards }: Wire["Event"]) =>
    type === "move" && sameZone(to, zone) && cards.some(({ id }) => id === card.id);
  const step = lately(scene).findLast(({ events }) => events.some(brings));
  const playerId = step?.events.findLast(brings)?.from.ownerId;
  return playerId ? { playerId, combo: step?.combo?.kind } : undefined;
}

/** The move that a player made in this turn of the table, if it showed no cards: a pass, a bid or a bet. */
export function lastWord(scene: Scene, playerId: string) {
  const steps = lately(scene);
  const shuffled = steps.findLastIndex(({ events }) => events.some(({ type }) => type === "shuffle"));
  const turn = steps.slice(shuffled + 1).slice(1 - scene.players.length);
  const step = turn.findLast((step) => step.playerId === playerId);
  return step?.action && step.cards.length === 0 ? step : undefined;
}

/** The last few announcements since the viewer moved, that move included. One about the viewer is not crowded out. */
export function news(scene: Scene, most: number) {
  const steps = lately(scene);
  const seat = scene.players.findIndex(({ id }) => id === scene.viewerId);
  const own =
    seat < 0 ? steps.length - scene.players.length : steps.findLastIndex(({ playerId }) => playerId === scene.viewerId);
  const all = steps
    .slice(Math.max(own, 0))
    .flatMap(({ number, events }) => events.map((event, i) => ({ key: `${number} ${i}`, event })))
    .filter(({ event }) => event.type === "announce");
  const last = all.slice(-most);
  const personal = all.findLast(({ event }) =>
    event.fields?.some(({ type, value, items }) => type === "player" && !items && value === seat),
  );
  return personal && !last.includes(personal) ? [personal, ...last.slice(1)] : last;
}
