import type { Wire } from "./wire.ts";

// OpenAPI does not describe sockets, so the world's messages are written out here. Times are Unix milliseconds.

type Named = Wire["WorldPerson"];

/** A character as it stands now. Only one's own has `exp` and `inventory`. */
export type Status = Wire["WorldStatus"] & Partial<Wire["WorldOwnStatus"]>;

/** The data of each event that can be subscribed to, by its type. */
export type WorldEvents = {
  player_join: Named & { realm: string };
  player_quit: Named;
  player_levelup: Named & { oldLevel: number; newLevel: number };
  player_breakthrough: Named & { oldRealm: string; newRealm: string };
  chat_world: Named & { content: string; timestamp: number };
  chat_private: { fromPlayerId: number; fromName: string; toPlayerId: number; content: string; timestamp: number };
  combat_start: Pick<Wire["WorldDuel"], "combatId" | "attacker" | "defender">;
  combat_round: Wire["WorldCombatRound"];
  combat_end: Pick<Wire["WorldDuel"], "combatId" | "winner" | "loser" | "rewards">;
  exploration_result: Wire["WorldDiscovery"];
  market_list: Wire["WorldListing"];
  market_sold: Wire["WorldSale"];
  sect_create: { sectId: number; name: string; leaderId: number; leaderName: string };
  sect_member_change: Wire["WorldMemberChange"];
  rank_update: { type: string; rankings: (Named & { value: number })[] };
  system_notice: { title: string; content: string; type: string };
  /** Something of the player's own has changed, so read it again. Like all with a dot, it comes only if subscribed to. */
  "world.changed": Record<string, never>;
  "campaign.month": Pick<Wire["WorldMap"], "turn" | "year" | "month" | "nextMonthAt" | "now">;
  "campaign.siege": Wire["WorldSiege"];
  /** The map has changed, so read it again. */
  "campaign.map": Record<string, never>;
};

/** The data of all that the server sends: those events, and its answers. */
export type WorldMessages = WorldEvents & {
  status: Status;
  subscriptions: { events: (keyof WorldEvents)[] };
  error: { code: number; message: string };
};
