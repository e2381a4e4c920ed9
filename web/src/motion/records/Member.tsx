import { Fragment, type ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Link, useLocation } from "wouter";
import { useUser } from "../../account/user";
import { Loading } from "../../ui/Loading";

/** Shows its children to someone who has an account, and tells anyone else why they need one. */
export function Member({ children }: { children: ReactNode }) {
  const { t } = useTranslation();
  const { data: user, error } = useUser();
  if (user === undefined) return <Loading error={error} />;
  if (user && !user.guest) return <Fragment key={user.id}>{children}</Fragment>;
  return (
    <div className="panel stack motion-empty">
      <p>{t("motion.needsAccount")}</p>
      <SignInLink />
    </div>
  );
}

export function SignInLink() {
  const { t } = useTranslation();
  const [here] = useLocation();
  return (
    <Link href="/account" state={{ next: here }} className="button primary">
      {t("motion.signIn")}
    </Link>
  );
}

/** Stands where saved results would be. */
export function NoResults() {
  const { t } = useTranslation();
  return (
    <div className="panel stack motion-empty">
      <p role="status">{t("motion.history.empty")}</p>
      <Link href="/motion" className="button primary">
        {t("motion.chooseGame")}
      </Link>
    </div>
  );
}
