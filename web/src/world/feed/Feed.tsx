import { useState } from "react";
import { api, result } from "../../api/client";
import { type Person, useWorld } from "../context";
import { Switcher } from "../parts/Switcher";
import { useRead } from "../server";
import type { News } from "../useLive";
import { Happening } from "./Happening";
import { Line, Log, Speak } from "./Lines";
import { Conversation, Conversations, useConversations } from "./Private";
import "../../room/chat.css";
import "./feed.css";

/** What the feed shows: the world's talk and news, the list of private conversations, or the one with a person. */
export type Channel = "world" | "private" | Person;

type Props = { news: News[]; channel: Channel; onChannel: (channel: Channel) => void };

export function Feed({ news, channel, onChannel }: Props) {
  const { t } = useWorld();
  const { anyUnread } = useConversations();
  const privately = (
    <span data-waiting={anyUnread ? "" : undefined}>
      {t("feed.private")}
      {anyUnread && <span className="unseen"> ({t("feed.unread")})</span>}
    </span>
  );
  return (
    <section className="panel chat world-feed" aria-label={t("chat.title")}>
      <Switcher
        label={t("feed.channel")}
        value={channel === "world" ? "world" : "private"}
        options={[
          ["world", t("feed.world")],
          ["private", privately],
        ]}
        onChange={onChannel}
      />
      {channel === "world" && <Public news={news} />}
      {channel === "private" && <Conversations onOpen={onChannel} />}
      {typeof channel === "object" && <Conversation key={channel.playerId} partner={channel} />}
    </section>
  );
}

function Public({ news }: { news: News[] }) {
  const { t } = useWorld();
  const [quiet, setQuiet] = useState(false);
  const { data: history = [] } = useRead(["chat"], () => result(api.GET("/api/world/chat/world")));
  // A line can be both in the history and in the news, where it has no id.
  const lines = new Map(
    [...history, ...news.flatMap(({ type, data }) => (type === "chat_world" ? [data] : []))].map((line) => [
      `${line.playerId} ${line.timestamp} ${line.content}`,
      line,
    ]),
  );
  const entries = [
    ...[...lines].map(([key, line]) => ({ at: line.timestamp, node: <Line key={key} {...line} /> })),
    ...(quiet ? [] : news).map((item) => ({ at: item.at, node: <Happening key={item.number} news={item} /> })),
  ];
  return (
    <>
      <label className="row muted">
        <input type="checkbox" checked={quiet} onChange={(event) => setQuiet(event.target.checked)} />
        {t("feed.onlyChat")}
      </label>
      <Log>
        {lines.size === 0 && <span className="muted">{t("feed.empty")}</span>}
        {entries.toSorted((a, b) => a.at - b.at).map(({ node }) => node)}
      </Log>
      <Speak />
    </>
  );
}
