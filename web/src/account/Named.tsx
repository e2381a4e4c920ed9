import { Fragment, type ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Link, useLocation } from "wouter";
import type { Wire } from "../api/client";
import { Field } from "../ui/Field";
import { Form } from "../ui/Form";
import { Loading } from "../ui/Loading";
import { Title } from "../ui/Title";
import { ensureUser, suggestedNickname, useUser } from "./user";

/** Shows its children to a user, and first makes a guest of a stranger, who need not think of a nickname. */
export function Named({ children }: { children: (user: Wire["User"]) => ReactNode }) {
  const { t } = useTranslation();
  const [here] = useLocation();
  const { data: user, error } = useUser();
  if (user === undefined) return <Loading error={error} />;
  if (user) return <Fragment key={user.id}>{children(user)}</Fragment>;
  return (
    <section className="panel stack narrow">
      <Title>{t("account.whoAreYou")}</Title>
      <h1>{t("account.whoAreYou")}</h1>
      <Form submitLabel={t("account.continue")} onSubmit={(field) => ensureUser(field("nickname"))}>
        <Field
          name="nickname"
          label={t("account.nickname")}
          hint={t("account.nicknameHint")}
          autoComplete="nickname"
          placeholder={suggestedNickname()}
        />
      </Form>
      <Link href="/account" state={{ next: here }}>
        {t("account.haveOne")}
      </Link>
    </section>
  );
}
