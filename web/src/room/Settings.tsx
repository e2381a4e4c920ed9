import { useId } from "react";
import { useTranslation } from "react-i18next";
import useSWR from "swr";
import { api, reply, result, type Wire } from "../api/client";
import { playerCounts } from "../games/SetupSelects";
import { useGlossary } from "../i18n/glossary";
import { ErrorNotice } from "../ui/ErrorNotice";
import { Field, Select } from "../ui/Field";
import { Form } from "../ui/Form";
import { TaskButton } from "../ui/TaskButton";
import { useTask } from "../ui/useTask";
import { Switch } from "./Switch";

const moveSeconds = [15, 30, 60, 120, 300];

const amend = (body: Wire["SettingsForm"]) => reply(api.PUT("/api/room/current/settings", { body }));

/** What the host chose for a room, in brief. */
export function Settings({ room }: { room: Wire["Room"] }) {
  const { t } = useTranslation();
  const glossary = useGlossary(room);
  return (
    <ul className="settings" aria-label={t("room.settings")}>
      {room.options.map(({ name, label, value }) => (
        <li key={name} className="badge">
          {glossary.text(label)} <b>{glossary.setting(value)}</b>
        </li>
      ))}
      {room.roundTime > 0 && (
        <li className="badge">
          {t("room.moveTime")} <b>{t("room.seconds", { count: room.roundTime })}</b>
        </li>
      )}
      <li className="badge">
        {t("room.leaving")} <b>{t(room.botTakeover ? "room.takeover" : "room.noTakeover")}</b>
      </li>
      <li className="badge">{t(room.listed ? "room.isListed" : "room.isPrivate")}</li>
      {room.spectators && <li className="badge">{t("room.hasSpectators")}</li>}
    </ul>
  );
}

/** A room's settings, which its host can change. During a match that is only who can find and watch it. */
export function RoomSettings({ room, userId }: { room: Wire["Room"]; userId: string }) {
  const { t } = useTranslation();
  const heading = useId();
  const hosting = userId === room.hostId;
  return (
    <section className="stack" aria-labelledby={heading}>
      <h2 id={heading}>{t("room.settings")}</h2>
      {hosting && room.status === "waiting" ? <Terms room={room} /> : <Settings room={room} />}
      {hosting && (
        <>
          <Switch
            label={t("room.list")}
            hint={t("room.listHint")}
            on={room.listed}
            onChange={(listed) => amend({ listed })}
          />
          <Switch
            label={t("room.allowSpectators")}
            hint={t("room.spectatorsHint")}
            on={room.spectators}
            onChange={(spectators) => amend({ spectators })}
          />
          <Password room={room} />
        </>
      )}
    </section>
  );
}

function Password({ room }: { room: Wire["Room"] }) {
  const { t } = useTranslation();
  if (room.hasPassword) {
    return <TaskButton onClick={() => amend({ password: "" })}>{t("room.dropPassword")}</TaskButton>;
  }
  return (
    <div className="room-password">
      <Form submitLabel={t("room.setPassword")} plain onSubmit={(field) => amend({ password: field("password") })}>
        <Field name="password" label={t("room.password")} autoComplete="off" required />
      </Form>
    </div>
  );
}

function Terms({ room }: { room: Wire["Room"] }) {
  const { t } = useTranslation();
  const glossary = useGlossary(room);
  const task = useTask();
  const { data: offered, error } = useSWR(
    room.options.length > 0 && ["room options", room.id, room.playerCount, room.options],
    () => result(api.GET("/api/room/current/options")),
  );
  const counts = playerCounts(room);
  const times = [...new Set([...moveSeconds, room.roundTime])].filter(Boolean).toSorted((a, b) => a - b);
  return (
    <>
      <div className="terms">
        {counts.length > 1 && (
          <Select
            label={t("games.playerCount")}
            value={room.playerCount}
            onChange={({ target }) => task.run(() => amend({ playerCount: Number(target.value) }))}
          >
            {counts.map((count) => (
              <option key={count} disabled={count < room.players.length}>
                {count}
              </option>
            ))}
          </Select>
        )}
        {room.options.map(({ name, label, value }) => (
          <Select
            key={name}
            label={glossary.text(label)}
            value={value}
            onChange={({ target }) => task.run(() => amend({ options: { [name]: target.value } }))}
          >
            {(offered?.find((option) => option.name === name)?.values ?? [value]).map((value) => (
              <option key={value} value={value}>
                {glossary.setting(value)}
              </option>
            ))}
          </Select>
        ))}
        <Select
          label={t("room.moveTime")}
          value={room.roundTime}
          onChange={({ target }) => task.run(() => amend({ roundTime: Number(target.value) }))}
        >
          {times.map((count) => (
            <option key={count} value={count}>
              {t("room.seconds", { count })}
            </option>
          ))}
          <option value={0}>{t("room.noLimit")}</option>
        </Select>
        <Select
          label={t("room.leaving")}
          value={room.botTakeover ? "takeover" : "end"}
          onChange={({ target }) => task.run(() => amend({ botTakeover: target.value === "takeover" }))}
        >
          <option value="takeover">{t("room.takeover")}</option>
          <option value="end">{t("room.noTakeover")}</option>
        </Select>
      </div>
      <ErrorNotice error={task.error ?? error} />
    </>
  );
}
