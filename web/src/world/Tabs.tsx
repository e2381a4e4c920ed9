import { Link, useLocation } from "wouter";
import { Title } from "../ui/Title";
import { useWorld } from "./context";
import { useConversations } from "./feed/Private";
import { Icon } from "./parts/Icon";
import { dotted, local } from "./say";
import { useApplicants } from "./social/SectPage";

const tabs = ["character", "map", "duels", "market", "sect", "rankings", "chat"] as const;

/** The way to each page, marked where something waits for the player. */
export function Tabs({ withChat }: { withChat: boolean }) {
  const { t, content, general } = useWorld();
  const current = useLocation()[0].split("/")[2] || "character";
  const waiting: { [Tab in (typeof tabs)[number]]?: string | false } = {
    map: !general.acted && t("campaign.unspent"),
    sect: useApplicants().length > 0 && t("sect.applicants"),
    chat: useConversations().anyUnread && t("feed.unread"),
  };
  const here = tabs.find((tab) => tab === current);
  return (
    <nav className="world-tabs" aria-label={local(content.name)}>
      <Title>{dotted(here && t(`world.${here}`), local(content.name))}</Title>
      {tabs
        .filter((tab) => withChat || tab !== "chat")
        .map((tab) => (
          <Link
            key={tab}
            href={tab === "character" ? "/world" : `/world/${tab}`}
            aria-current={tab === here ? "page" : undefined}
            title={waiting[tab] || undefined}
            data-waiting={waiting[tab] ? "" : undefined}
          >
            <Icon name={tab} />
            {t(`world.${tab}`)}
          </Link>
        ))}
    </nav>
  );
}
