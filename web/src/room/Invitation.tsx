import { useTranslation } from "react-i18next";
import { NicknameField, SignInLink } from "../account/stranger";
import { ensureUser } from "../account/user";
import { api, reply, type Wire } from "../api/client";
import { useGlossary } from "../i18n/glossary";
import { ErrorNotice } from "../ui/ErrorNotice";
import { Field } from "../ui/Field";
import { useTask } from "../ui/useTask";
import { mayLeave, useLeftMatch } from "./rooms";
import { Seats } from "./Seats";
import { Settings } from "./Settings";

type Props = {
  room: Wire["Room"];
  stranger: boolean;
  /** The user was watching until the host forbade it, or set a password. */
  dismissed: boolean;
  onEntered: () => Promise<void>;
};

/** What a room's link shows an outsider. One click seats them, ready, as they have the terms before them. */
export function Invitation({ room, stranger, dismissed, onEntered }: Props) {
  const { t } = useTranslation();
  const glossary = useGlossary(room);
  const task = useTask();
  const playing = room.status === "playing";
  const left = useLeftMatch(!stranger && room.botTakeover && playing ? room.gameSessionId : undefined);
  const canJoin = playing ? left !== undefined : room.players.length < room.playerCount;
  // The first is what Enter does.
  const ways = (history.state?.watch ? (["watch", "join"] as const) : (["join", "watch"] as const)).filter((way) =>
    way === "join" ? canJoin : room.spectators,
  );

  async function enter(fields: FormData) {
    const body = { code: room.code, password: String(fields.get("password") ?? "") };
    await ensureUser(String(fields.get("nickname") ?? ""));
    if (fields.get("way") === "watch") await reply(api.POST("/api/room/watch", { body }));
    else if (await mayLeave()) await reply(api.POST("/api/room/join", { body: { ...body, ready: true } }));
    await onEntered();
  }

  return (
    <section className="panel stack narrow invitation">
      <hgroup>
        <p className="muted">{t("room.invited")}</p>
        <h1>{glossary.text(room.ruleName)}</h1>
      </hgroup>
      {dismissed && (
        <p role="alert" className="notice warning">
          {t(room.spectators ? "room.knockAgain" : "room.dismissed")}
        </p>
      )}
      {left && <p className="notice">{t("bots.afterLeaving")}</p>}
      {!canJoin && <p>{t(playing ? "room.playing" : "room.full")}</p>}
      {ways.length > 0 && (
        <form
          className="stack"
          onSubmit={(event) => {
            event.preventDefault();
            const fields = new FormData(event.currentTarget, event.nativeEvent.submitter);
            task.run(() => enter(fields));
          }}
        >
          {stranger && <NicknameField />}
          {room.hasPassword && (
            <Field name="password" label={t("room.password")} type="password" autoComplete="off" required={!left} />
          )}
          <div className="fields">
            {ways.map((way, i) => (
              <button
                key={way}
                type="submit"
                name="way"
                value={way}
                className={i ? undefined : "primary"}
                disabled={task.busy}
              >
                {t(way === "join" && left ? "bots.back" : `room.${way}`)}
              </button>
            ))}
          </div>
          <ErrorNotice error={task.error} />
        </form>
      )}
      <Seats room={room} userId="" />
      <Settings room={room} />
      {stranger && <SignInLink />}
    </section>
  );
}
