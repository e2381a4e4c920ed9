import type { ReactNode } from "react";
import { client, type WorldEvents, worldCommand } from "../../api/client";
import { Composer } from "../../room/Composer";
import { useMuted } from "../../room/muted";
import { useWorld } from "../context";
import { Name } from "../parts/Name";
import { moment } from "../say";
import { refresh } from "../server";

/** A character's id among the muted, which are otherwise accounts. */
export const muteId = (playerId: number) => `world-${playerId}`;

export function Log({ children }: { children: ReactNode }) {
  const { t } = useWorld();
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <div role="log" aria-label={t("chat.lines")} tabIndex={0}>
      <div>{children}</div>
    </div>
  );
}

export function Line({ playerId, name, content, timestamp }: WorldEvents["chat_world"]) {
  if (useMuted().includes(muteId(playerId))) return null;
  return (
    <p title={moment(timestamp)}>
      <Name playerId={playerId} name={name} /> <bdi>{content}</bdi>
    </p>
  );
}

/** Takes a line for one character, or for the world. */
export function Speak({ toPlayerId }: { toPlayerId?: number }) {
  const { maxLength } = useWorld().content.chat;
  async function say(content: string, commandId: string) {
    await worldCommand(client, "chat", { channel: toPlayerId ? "private" : "world", toPlayerId, content, commandId });
    refresh(toPlayerId ? "private" : "chat");
  }
  return <Composer longest={maxLength} say={say} />;
}
