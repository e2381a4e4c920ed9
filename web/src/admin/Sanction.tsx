import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Wire } from "../api/client";
import { isolated } from "../i18n/names";
import { Dialog } from "../ui/Dialog";
import { Field } from "../ui/Field";
import { Form } from "../ui/Form";
import { TaskButton } from "../ui/TaskButton";

export type Filter = { keyword: string; sanctioned: boolean };

type Props = {
  kind: "unlist" | "ban";
  /** Of the game or the user. */
  name: string;
  current?: Wire["Sanction"];
  impose: (reason: string) => Promise<unknown>;
  lift: () => Promise<unknown>;
};

/** The button that imposes a sanction, once its effects are told and a reason is asked for, or else that lifts it. */
export function Sanction({ kind, name, current, impose, lift }: Props) {
  const { t } = useTranslation();
  const [asking, setAsking] = useState(false);

  async function submit(reason: string) {
    await impose(reason);
    setAsking(false);
  }

  return (
    <>
      {current && (
        <p className="muted admin-reason">
          <span className="badge">{t(`admin.${kind}Done`)}</span> <bdi>{current.reason}</bdi>
        </p>
      )}
      <TaskButton onClick={current ? lift : async () => setAsking(true)}>
        {t(current ? `admin.${kind}Undo` : `admin.${kind}`)}
      </TaskButton>
      {asking && (
        <Dialog title={t(`admin.${kind}Ask`, { name: isolated(name) })} onClose={() => setAsking(false)}>
          <p>{t(`admin.${kind}Effect`)}</p>
          <Form submitLabel={t(`admin.${kind}`)} onSubmit={(field) => submit(field("reason"))}>
            <Field name="reason" label={t("admin.reason")} hint={t("admin.reasonHint")} maxLength={200} dir="auto" />
          </Form>
        </Dialog>
      )}
    </>
  );
}
