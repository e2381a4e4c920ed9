import { useTranslation } from "react-i18next";
import { api, reply, type Wire } from "../api/client";
import { Dialog } from "../ui/Dialog";
import { TaskButton } from "../ui/TaskButton";
import { setMuted, useMuted } from "./muted";
import { Switch } from "./Switch";

type Props = {
  person: Pick<Wire["Player"], "id" | "username">;
  room: Wire["Room"];
  userId: string;
  onClose: () => void;
};

/** What a member can do about another person: mute them and, as the host, silence or remove them. */
export function Person({ person: { id, username }, room, userId, onClose }: Props) {
  const { t } = useTranslation();
  const muted = useMuted().includes(id);
  const member = room.players.find((player) => player.id === id);
  const params = { path: { id } };
  const playing = room.status === "playing";

  async function remove() {
    await reply(api.DELETE("/api/room/current/players/{id}", { params }));
    onClose();
  }

  return (
    <Dialog title={username} onClose={onClose}>
      <Switch label={t("chat.mute")} hint={t("chat.muteHint")} on={muted} onChange={async (on) => setMuted(id, on)} />
      {member && userId === room.hostId && (
        <>
          <Switch
            label={t("chat.silence")}
            hint={t("chat.silenceHint")}
            on={member.silenced ?? false}
            onChange={(silenced) =>
              reply(api.PUT("/api/room/current/players/{id}/silence", { params, body: { silenced } }))
            }
          />
          <TaskButton className="removal" disabled={playing} onClick={remove}>
            {t("room.remove")}
          </TaskButton>
          <p className="muted">{t(playing ? "room.removeLater" : "room.removeHint")}</p>
        </>
      )}
    </Dialog>
  );
}
