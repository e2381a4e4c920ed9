import type { Wire } from "../../api/client";

const suits = [
  { name: "spades", red: false, aliases: ["♠", "s", "spade", "黑桃"] },
  { name: "hearts", red: true, aliases: ["♥", "h", "heart", "红桃", "红心"] },
  { name: "clubs", red: false, aliases: ["♣", "c", "club", "梅花", "草花"] },
  { name: "diamonds", red: true, aliases: ["♦", "d", "diamond", "方块", "方片"] },
] as const;

export type Suit = (typeof suits)[number];

/** The one of the usual four suits that a label names, if any. */
export function suitOf(label: string) {
  return suits.find(({ name, aliases }) => [name, ...aliases].some((word) => word === label.toLowerCase()));
}

/** Gives an address only if it is an upload's, so that no card can call on another site. */
export function uploaded(address: unknown) {
  return typeof address === "string" && /^\/static\/([\w-]+\/)*[\w-]+\.\w+$/.test(address) ? address : undefined;
}

const initials = new Map(Object.entries({ ace: "A", king: "K", queen: "Q", jack: "J" }));

/**
 * What to print on a card: a custom face if it has one, or else its rank, its suit if that is one of the usual four,
 * and whatever else the rules gave it.
 */
export function faceOf({ display, labels }: Wire["Face"]) {
  const { rank, title = "", text = "", picture = "" } = display;
  const suit = suitOf(display.suit);
  const custom = Boolean(title || text || picture);
  const joker = !custom && /^((black|red|small|big) )?joker$|^[大小]王$/i.test(rank);
  const details = Object.entries(labels).filter(([, shown]) => !custom || (!suit && shown === display.suit));
  for (const shown of [rank, suit && display.suit]) {
    const i = details.findIndex(([, text]) => text === shown);
    if (i >= 0) details.splice(i, 1);
  }
  const index = initials.get(rank.toLowerCase()) ?? rank;
  const image = uploaded(picture);
  return {
    rank,
    suit,
    details,
    joker,
    title,
    text,
    image,
    emoji: image ? "" : picture,
    red: joker && !suit ? /red|big|大/i.test(rank) : Boolean(suit?.red),
    /** What its corner says. */
    index,
    /** Whether its corner tells it from others, so that the next card may cover the rest. */
    standard: joker || (!custom && index.length <= 2 && (suit !== undefined || details.length === 0)),
  };
}

const hues = new Map(
  Object.entries({ red: 27, orange: 55, yellow: 95, green: 148, blue: 255, purple: 305, pink: 350 }).concat(
    Object.entries({ 红: 27, 橙: 55, 黄: 95, 绿: 148, 蓝: 255, 紫: 305 }),
  ),
);

/** The hue of a card that is not a standard one: that of a colour that it names, or else one of its family's own. */
export function hueOf({ display, labels }: Wire["Face"]) {
  const named = Object.values(labels).map((label) => hues.get(label.toLowerCase().replace(/色$/, "")));
  const family = display.suit || display.title || display.picture || display.rank;
  return named.find(Boolean) ?? [...family].reduce((hue, letter) => (hue * 31 + letter.charCodeAt(0)) % 360, 7);
}
