import { useState } from "react";
import { useTranslation } from "react-i18next";
import { mutate } from "swr";
import { useLocation } from "wouter";
import { ensureUser } from "../account/user";
import { api, result, type Wire } from "../api/client";
import { useGlossary } from "../i18n/glossary";
import { Dialog } from "../ui/Dialog";
import { Field } from "../ui/Field";
import { Form } from "../ui/Form";

/** Gives the user a draft of their own with a game's rules, and takes them to it. */
export function Fork({ game }: { game: Wire["Exhibit"] }) {
  const { t } = useTranslation();
  const [, navigate] = useLocation();
  const glossary = useGlossary(game);
  const [asking, setAsking] = useState(false);

  async function fork(name: string) {
    await ensureUser();
    const params = { path: { id: game.id } };
    const draft = await result(api.POST("/api/rules/published/{id}/fork", { params, body: { name } }));
    await mutate("drafts", undefined);
    navigate(`/publish/${draft.id}`);
  }

  return (
    <>
      <button type="button" onClick={() => setAsking(true)}>
        {t("games.fork")}
      </button>
      {asking && (
        <Dialog title={t("games.fork")} onClose={() => setAsking(false)}>
          <p>{t("games.forkHint")}</p>
          <Form submitLabel={t("games.forkSubmit")} onSubmit={(field) => fork(field("name"))}>
            <Field
              name="name"
              label={t("publish.name")}
              defaultValue={[...t("games.forkName", { name: glossary.text(game.name) })].slice(0, 100).join("")}
              required
            />
          </Form>
        </Dialog>
      )}
    </>
  );
}
