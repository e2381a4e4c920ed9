import { useEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { sendLine } from "../api/chat";
import type { Wire } from "../api/client";
import { Composer } from "./Composer";
import { useMuted } from "./muted";
import "./chat.css";

const longestLine = 300;

type Props = {
  room: Wire["Room"];
  lines: Wire["ChatLine"][];
  userId: string;
  onSaid: (line: Wire["ChatLine"]) => void;
  onPerson: (person: Pick<Wire["Player"], "id" | "username">) => void;
};

export function Chat({ room, lines, userId, onSaid, onPerson }: Props) {
  const { t } = useTranslation();
  const muted = useMuted();
  const shown = lines.filter(({ playerId }) => !muted.includes(playerId));
  const [log, unread] = useUnread(shown.findLast(({ playerId }) => playerId !== userId)?.number);
  return (
    <section className="chat" aria-label={t("chat.title")} data-unread={unread || undefined}>
      <h2>{t("chat.title")}</h2>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <div ref={log} role="log" aria-label={t("chat.lines")} tabIndex={0}>
        <div>
          {shown.length === 0 && <span className="muted">{t("chat.empty")}</span>}
          {shown.map(({ number, playerId: id, username, text }) => (
            <p key={number}>
              {id === userId ? (
                <bdi className="speaker">{username}</bdi>
              ) : (
                <button type="button" className="speaker" onClick={() => onPerson({ id, username })}>
                  <bdi>{username}</bdi>
                </button>
              )}{" "}
              <bdi>{text}</bdi>
            </p>
          ))}
        </div>
      </div>
      {room.players.some(({ id, silenced }) => id === userId && silenced) ? (
        <p className="notice warning">{t("chat.youAreSilenced")}</p>
      ) : (
        <Composer longest={longestLine} say={(text, id) => sendLine(room.code, text, id).then(onSaid)} />
      )}
    </section>
  );
}

/** Tells whether the latest line has come while the element was out of sight. */
function useUnread(latest = 0) {
  const element = useRef<HTMLDivElement>(null);
  const [inSight, setInSight] = useState(false);
  const [read, setRead] = useState(latest);
  if (inSight && read < latest) setRead(latest);
  useEffect(() => {
    const observer = new IntersectionObserver((changes) => setInSight(changes.at(-1)?.isIntersecting ?? false));
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return [element, read < latest] as const;
}
