import { Link } from "wouter";
import { isolated } from "../../i18n/names";
import { useWorld } from "../context";
import { Icon, type IconName } from "../parts/Icon";
import { siegePath, useSiegeTitle } from "../report/SiegeReport";
import type { News } from "../useLive";

/** One event as a sentence, which leads to its page if it has one. */
export function Happening({ news }: { news: News }) {
  const [icon, text, href] = useTelling(news) ?? [];
  if (!icon) return null;
  return (
    <div className="happening">
      <Icon name={icon} />
      {href ? <Link href={href}>{text}</Link> : <span>{text}</span>}
    </div>
  );
}

function useTelling({ type, data }: News): [icon: IconName, text: string, href?: string] | undefined {
  const { t, me, realm, amount } = useWorld();
  const siegeTitle = useSiegeTitle();
  switch (type) {
    case "player_join":
    case "player_quit":
      if (data.playerId === me.playerId) return;
      return ["character", t(`feed.${type}`, { name: isolated(data.name) })];
    case "player_levelup":
      return ["cultivate", t("feed.levelUp", { name: isolated(data.name), level: data.newLevel })];
    case "player_breakthrough":
      return ["realm", t("feed.breakthrough", { name: isolated(data.name), realm: realm(data.newRealm) })];
    case "combat_end":
      return ["duels", t("report.beat", { winner: isolated(data.winner.name), loser: isolated(data.loser.name) })];
    case "market_list":
    case "market_sold": {
      const name = isolated(type === "market_list" ? data.sellerName : data.buyerName);
      const lot = { name, goods: amount(data.quantity, data.itemKey), price: amount(data.price) };
      return ["market", t(`feed.${type}`, lot), type === "market_list" ? "/world/market" : undefined];
    }
    case "sect_create":
      return ["sect", t("feed.founded", { name: isolated(data.leaderName), sect: isolated(data.name) }), "/world/sect"];
    case "sect_member_change":
      return ["sect", t(`feed.${data.action}`, { name: isolated(data.playerName), sect: isolated(data.sectName) })];
    case "system_notice":
      return ["notice", data.title, "/world/notices"];
    case "campaign.siege":
      return ["map", siegeTitle(data), siegePath(data.id)];
  }
}
