import { useEffect, useRef, useState } from "react";
import { userChanged } from "../account/user";
import { keepAwake } from "../api/awake";
import { client, LiveWorld, type WorldEvents, type WorldLink } from "../api/client";
import { now } from "./clock";
import { refresh, refreshSoon, type Topic } from "./server";

/** The events that the feed tells, and what each makes stale. */
const told = {
  player_join: ["players"],
  player_quit: ["players"],
  player_levelup: [],
  player_breakthrough: [],
  chat_world: [],
  combat_end: [],
  market_list: ["market"],
  market_sold: ["market"],
  sect_create: ["sects"],
  sect_member_change: ["sects"],
  system_notice: ["notices"],
  "campaign.siege": [],
} satisfies { [Type in keyof WorldEvents]?: Topic[] };

const untold = {
  chat_private: ["private"],
  combat_round: ["duels"],
  rank_update: ["ranks"],
  "campaign.month": ["own", "sects", "map"],
} satisfies { [Type in keyof WorldEvents]?: Topic[] };

type Told = keyof typeof told;

export type News = { [Type in Told]: { type: Type; data: WorldEvents[Type]; at: number; number: number } }[Told];

const keys = Object.keys as <Of extends object>(object: Of) => (keyof Of)[];

/** How much is kept of the chat, and as much again of the rest, so that a busy market does not bury what was said. */
const kept = 100;

const retryAfter = 2_000;

/** Keeps the page's reads fresh, and gives what has happened since it was opened. */
export function useLive(showsMap: boolean) {
  const live = useRef<LiveWorld>(undefined);
  const [link, setLink] = useState<WorldLink>("connecting");
  const [news, setNews] = useState<News[]>([]);

  useEffect(() => {
    const world = new LiveWorld(client);
    live.current = world;
    const stales = { ...told, ...untold };
    world.subscribe("world.changed", ...keys(stales));
    world.on("world.changed", () => refresh("own", "sects"));
    world.on("campaign.map", () => refreshSoon("map"));
    for (const type of keys(stales)) world.on(type, () => stales[type].forEach(refreshSoon));
    let number = 0;
    for (const type of keys(told)) {
      world.on(type, (data) => {
        const item = { type, data, at: "timestamp" in data ? data.timestamp : now(), number: ++number } as News;
        setNews((earlier) => {
          const alike = earlier.filter((other) => (other.type === "chat_world") === (type === "chat_world"));
          return [...earlier.filter((other) => other !== alike.at(-kept)), item];
        });
      });
    }
    world.on("link", (link) => {
      setLink(link);
      if (link === "live") refresh(); // whatever happened meanwhile was not told
      // The user may have signed in or out in another tab. If this page stays, they are back.
      if (link === "refused") userChanged().then(() => setTimeout(() => world.wake(), retryAfter));
    });

    const stop = keepAwake(world);
    return () => {
      stop();
      world.close();
    };
  }, []);

  // The map changes with anyone's turn, so only those who are looking at it follow it.
  useEffect(() => {
    if (!showsMap) return;
    live.current?.subscribe("campaign.map");
    refresh("map");
    return () => live.current?.unsubscribe("campaign.map");
  }, [showsMap]);

  return { link, news };
}
