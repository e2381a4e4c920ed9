import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api, reply, serverUrl, type Wire } from "../api/client";
import { Dialog } from "../ui/Dialog";
import { Field } from "../ui/Field";
import { Form } from "../ui/Form";
import "./words";

type Props = { user: Wire["User"]; onDeleted: () => Promise<void> };

/** Lets a user take their data away, and delete their account. */
export function OwnData({ user, onDeleted }: Props) {
  const { t } = useTranslation();
  const [asking, setAsking] = useState(false);

  async function deleteAccount(password: string) {
    await reply(api.POST("/api/user/delete", { body: { password } }));
    await onDeleted();
  }

  return (
    <section className="panel stack" aria-label={t("ownData.title")}>
      <h2>{t("ownData.title")}</h2>
      <p>{t("ownData.about")}</p>
      <div className="row spread">
        {/* A link, so that the browser writes a large file to disk as it comes. */}
        <a className="button" href={serverUrl("/api/user/export").href} download>
          {t("ownData.download")}
        </a>
        <button type="button" onClick={() => setAsking(true)}>
          {t("ownData.delete")}
        </button>
      </div>
      {asking && (
        <Dialog title={t("ownData.question")} onClose={() => setAsking(false)}>
          <p>{t("ownData.goes")}</p>
          <p>{t("ownData.leaves")}</p>
          <p>{t("ownData.stays")}</p>
          <p>
            <strong>{t("ownData.final")}</strong>
          </p>
          <Form plain submitLabel={t("ownData.confirm")} onSubmit={(field) => deleteAccount(field("password"))}>
            {!user.guest && (
              <Field name="password" label={t("account.password")} type="password" autoComplete="off" required />
            )}
          </Form>
          <button type="button" className="primary" onClick={() => setAsking(false)}>
            {t("ownData.keep")}
          </button>
        </Dialog>
      )}
    </section>
  );
}
