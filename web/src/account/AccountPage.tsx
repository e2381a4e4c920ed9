import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Link, useLocation } from "wouter";
import { useHistoryState } from "wouter/use-browser-location";
import { api, reply, result, type Wire } from "../api/client";
import { isolated } from "../i18n/names";
import { Field } from "../ui/Field";
import { Form } from "../ui/Form";
import { Loading } from "../ui/Loading";
import { TaskButton } from "../ui/TaskButton";
import { Title } from "../ui/Title";
import { OwnData } from "./OwnData";
import { userChanged, useUser } from "./user";

export function AccountPage() {
  const { t } = useTranslation();
  const [, navigate] = useLocation();
  const next = useHistoryState<{ next?: string } | null>()?.next ?? "/";
  const { data: user, error } = useUser();
  const [deleted, setDeleted] = useState(false);
  if (user === undefined) return <Loading error={error} />;

  async function done() {
    await userChanged();
    navigate(next);
  }

  async function afterDeletion() {
    setDeleted(true);
    await userChanged();
  }

  return (
    <div className="stack">
      <Title>{t("account.title")}</Title>
      <h1>{t("account.title")}</h1>
      {deleted && (
        <p role="status" className="notice">
          {t("ownData.deleted")}
        </p>
      )}
      {user && <SignOut user={user} onDone={done} />}
      {user?.guest && <Rename user={user} onDone={done} />}
      {(!user || user.guest) && (
        <div className="columns">
          <SignIn onDone={done} />
          <SignUp nickname={user?.username} onDone={done} />
        </div>
      )}
      {user && <OwnData user={user} onDeleted={afterDeletion} />}
    </div>
  );
}

type Step = { onDone: () => Promise<void> };

function SignOut({ user, onDone }: Step & { user: Wire["User"] }) {
  const { t } = useTranslation();
  async function signOut() {
    if (user.guest && !confirm(t("account.guestSignOut"))) return;
    await reply(api.POST("/api/user/logout"));
    await onDone();
  }
  return (
    <section className="panel row spread">
      <p className="grow">{t(user.guest ? "account.guest" : "account.member", { name: isolated(user.username) })}</p>
      {user.role === "admin" && (
        <Link href="/admin" className="button">
          {t("admin.title")}
        </Link>
      )}
      <TaskButton onClick={signOut}>{t("account.signOut")}</TaskButton>
    </section>
  );
}

function Rename({ user, onDone }: Step & { user: Wire["User"] }) {
  const { t } = useTranslation();
  async function rename(username: string) {
    await reply(api.PUT("/api/user/username", { body: { username } }));
    await onDone();
  }
  return (
    <section className="panel one-line">
      <Form submitLabel={t("account.rename")} onSubmit={(field) => rename(field("nickname"))}>
        <Field
          name="nickname"
          label={t("account.nickname")}
          defaultValue={user.username}
          size={16}
          autoComplete="nickname"
          required
        />
      </Form>
    </section>
  );
}

export function SignIn({ onDone }: Step) {
  const { t } = useTranslation();
  async function signIn(field: (name: string) => string) {
    await reply(api.POST("/api/user/login", { body: { email: field("login"), password: field("password") } }));
    await onDone();
  }
  return (
    <section className="panel stack" aria-label={t("account.signIn")}>
      <h2>{t("account.signIn")}</h2>
      <Form submitLabel={t("account.signIn")} onSubmit={signIn}>
        <Field name="login" label={t("account.login")} autoComplete="username" required />
        <Field name="password" label={t("account.password")} type="password" autoComplete="current-password" required />
      </Form>
    </section>
  );
}

/** Takes a second step, for the mailed code, only on a server that sends mail. */
export function SignUp({ nickname, onDone }: Step & { nickname?: string }) {
  const { t } = useTranslation();
  const [mailedTo, setMailedTo] = useState<string>();

  async function signUp(field: (name: string) => string) {
    const email = field("email");
    if (email !== mailedTo || !field("code")) {
      const { codeRequired } = await result(api.POST("/api/user/send-code", { body: { email } }));
      if (codeRequired) return setMailedTo(email);
    }
    const body = { email, username: field("name"), password: field("password"), verificationCode: field("code") };
    await reply(api.POST("/api/user/register", { body }));
    await onDone();
  }

  return (
    <section className="panel stack" aria-label={t("account.signUp")}>
      <h2>{t("account.signUp")}</h2>
      <Form submitLabel={t("account.signUp")} onSubmit={signUp}>
        <Field name="name" label={t("account.name")} defaultValue={nickname} autoComplete="nickname" required />
        <Field name="email" label={t("account.email")} type="email" autoComplete="email" required />
        <Field name="password" label={t("account.password")} type="password" autoComplete="new-password" required />
        {mailedTo && (
          <Field
            name="code"
            label={t("account.code")}
            hint={t("account.codeHint", { email: mailedTo })}
            inputMode="numeric"
            autoComplete="one-time-code"
          />
        )}
      </Form>
    </section>
  );
}
