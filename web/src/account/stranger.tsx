import { useTranslation } from "react-i18next";
import { Link, useLocation } from "wouter";
import { Field } from "../ui/Field";
import { suggestedNickname } from "./user";

/** The form field "nickname", which may be left empty. */
export function NicknameField() {
  const { t } = useTranslation();
  return (
    <Field
      name="nickname"
      label={t("account.nickname")}
      hint={t("account.nicknameHint")}
      autoComplete="nickname"
      placeholder={suggestedNickname()}
    />
  );
}

/** Leads to signing in, and from there back to this page. */
export function SignInLink() {
  const { t } = useTranslation();
  const [here] = useLocation();
  return (
    <Link href="/account" state={{ next: here }}>
      {t("account.haveOne")}
    </Link>
  );
}
