import { useTranslation } from "react-i18next";
import { useLocation } from "wouter";
import { ensureUser } from "../account/user";
import { api, result } from "../api/client";
import { mayLeave } from "../room/rooms";
import { Field, Select } from "../ui/Field";
import { Form } from "../ui/Form";
import type { Choices } from "./Choices";

const moveSeconds = [15, 30, 60, 120, 300];

/** The form that opens a room. */
export function NewRoom({ choices }: { choices: Choices }) {
  const { t } = useTranslation();
  const [, navigate] = useLocation();

  async function open(field: (name: string) => string) {
    await ensureUser();
    if (!(await mayLeave())) return;
    const body = {
      ...choices,
      roundTime: Number(field("seconds")),
      botTakeover: field("leaving") === "takeover",
      password: field("password"),
    };
    navigate(`/room/${(await result(api.POST("/api/room/create", { body }))).code}`);
  }

  return (
    <section className="panel stack">
      <h2>{t("room.withFriends")}</h2>
      <Form submitLabel={t("room.open")} plain onSubmit={open}>
        <Select name="seconds" label={t("room.moveTime")} defaultValue={60}>
          {moveSeconds.map((count) => (
            <option key={count} value={count}>
              {t("room.seconds", { count })}
            </option>
          ))}
          <option value={0}>{t("room.noLimit")}</option>
        </Select>
        <Select name="leaving" label={t("room.leaving")} hint={t("room.takeoverHint")}>
          <option value="takeover">{t("room.takeover")}</option>
          <option value="end">{t("room.noTakeover")}</option>
        </Select>
        <Field name="password" label={t("room.password")} hint={t("room.passwordHint")} autoComplete="off" />
      </Form>
    </section>
  );
}
