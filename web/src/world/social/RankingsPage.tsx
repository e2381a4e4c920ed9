import { useState } from "react";
import { api, result, type Wire } from "../../api/client";
import { Loading } from "../../ui/Loading";
import { stone, useWorld } from "../context";
import { limit, Pager } from "../parts/Listed";
import { Name } from "../parts/Name";
import { Panel } from "../parts/Panel";
import { Switcher } from "../parts/Switcher";
import { figure } from "../say";
import { useRead } from "../server";
import "../../ranking/leaderboard.css";

const types = ["realm", "spirit_stones", "attack"] as const;

export function RankingsPage() {
  const { t, me, item, realm } = useWorld();
  const [query, setQuery] = useState({ type: "realm" as (typeof types)[number], offset: 0, limit });
  const { data, error } = useRead(["ranks", query], () => result(api.GET("/api/world/rank", { params: { query } })));
  const titles: Record<string, string> = {
    realm: t("world.realm"),
    spirit_stones: item(stone),
    attack: t("world.attack"),
  };
  const isMe = ({ playerId }: Wire["WorldRank"]) => playerId === me.playerId;

  const row = (entry: Wire["WorldRank"]) => (
    <tr key={entry.playerId} aria-current={isMe(entry) || undefined}>
      <td>
        <span className="leader-rank" data-rank={entry.rank}>
          {figure(entry.rank)}
        </span>
      </td>
      <th scope="row">
        <Name playerId={entry.playerId} name={entry.name} />
      </th>
      <td>{data?.type === "realm" ? realm(entry.realm) : figure(entry.value)}</td>
      <td>{entry.level}</td>
    </tr>
  );

  return (
    <Panel title={t("world.rankings")} icon="rankings" className="leaderboard">
      <Switcher
        label={t("world.rankBy")}
        value={query.type}
        options={types.map((type) => [type, titles[type]])}
        onChange={(type) => setQuery({ type, offset: 0, limit })}
      />
      {data ? (
        <table>
          <thead>
            <tr>
              {[t("world.place"), t("world.name"), titles[data.type], t("world.levelName")].map((title) => (
                <th key={title} scope="col">
                  {title}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {data.rankings.map(row)}
            {data.own && !data.rankings.some(isMe) && row(data.own)}
          </tbody>
        </table>
      ) : (
        <Loading error={error} />
      )}
      <Pager offset={query.offset} total={data?.total} onTurn={(offset) => setQuery({ ...query, offset })} />
    </Panel>
  );
}
