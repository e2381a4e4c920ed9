import { useEffect } from "react";
import { api, result, type Wire } from "../../api/client";
import { isolated } from "../../i18n/names";
import { useMuted } from "../../room/muted";
import { ErrorNotice } from "../../ui/ErrorNotice";
import { type Person, useWorld } from "../context";
import { Listed } from "../parts/Listed";
import { Seal } from "../parts/Seal";
import { useSeen } from "../parts/useSeen";
import { useRead } from "../server";
import { usePlayerSearch } from "../social/players";
import { Line, Log, muteId, Speak } from "./Lines";

export function useConversations() {
  const { me } = useWorld();
  const [seen] = useSeen();
  const muted = useMuted();
  const { data, error } = useRead(["private"], () => result(api.GET("/api/world/chat/private")));
  const conversations = data?.filter((one) => !muted.includes(muteId(one.with.playerId)));
  const isUnread = ({ last }: Wire["WorldConversation"]) =>
    last.playerId !== me.playerId && last.id > seen(last.playerId);
  return { conversations, error, isUnread, anyUnread: conversations?.some(isUnread) ?? false };
}

export function Conversations({ onOpen }: { onOpen: (partner: Person) => void }) {
  const { t, standing } = useWorld();
  const { conversations, error, isUnread } = useConversations();
  const { list, field } = usePlayerSearch();

  const entry = ({ playerId, name }: Person, note: string, unread = false) => (
    <li key={playerId}>
      <button type="button" onClick={() => onOpen({ playerId, name })}>
        <Seal id={playerId} name={name} />
        <span>
          <bdi>{name}</bdi> <bdi className="muted">{note}</bdi>
        </span>
        {unread && <span className="badge good">{t("feed.unread")}</span>}
      </button>
    </li>
  );

  return (
    <div className="stack conversations">
      <input {...field} />
      {field.value || conversations?.length === 0 ? (
        <Listed {...list}>{(player) => entry(player, standing(player))}</Listed>
      ) : (
        <Listed items={conversations} error={error} empty="">
          {(one) => entry(one.with, one.last.content, isUnread(one))}
        </Listed>
      )}
    </div>
  );
}

export function Conversation({ partner: { playerId: id, name } }: { partner: Person }) {
  const { t } = useWorld();
  const [, see] = useSeen();
  const { data: lines = [], error } = useRead(["private", id], () =>
    result(api.GET("/api/world/chat/private/{id}", { params: { path: { id } } })),
  );
  const latest = lines.at(-1)?.id ?? 0;
  useEffect(() => see(id, latest));
  return (
    <>
      <h2>{t("feed.with", { name: isolated(name) })}</h2>
      <ErrorNotice error={error} />
      <Log>
        {lines.length === 0 && <span className="muted">{t("feed.onlyYouTwo")}</span>}
        {lines.map((line) => (
          <Line key={line.id} {...line} />
        ))}
      </Log>
      <Speak toPlayerId={id} />
    </>
  );
}
