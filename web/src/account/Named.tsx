import { Fragment, type ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Wire } from "../api/client";
import { Form } from "../ui/Form";
import { Loading } from "../ui/Loading";
import { Title } from "../ui/Title";
import { NicknameField, SignInLink } from "./stranger";
import { ensureUser, useUser } from "./user";

/** Shows its children to a user, and first makes a guest of a stranger, who need not think of a nickname. */
export function Named({ children }: { children: (user: Wire["User"]) => ReactNode }) {
  const { t } = useTranslation();
  const { data: user, error } = useUser();
  if (user === undefined) return <Loading error={error} />;
  if (user) return <Fragment key={user.id}>{children(user)}</Fragment>;
  return (
    <section className="panel stack narrow">
      <Title>{t("account.whoAreYou")}</Title>
      <h1>{t("account.whoAreYou")}</h1>
      <Form submitLabel={t("account.continue")} onSubmit={(field) => ensureUser(field("nickname"))}>
        <NicknameField />
      </Form>
      <SignInLink />
    </section>
  );
}
