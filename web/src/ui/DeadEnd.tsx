import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import { Title } from "./Title";

/** A page that has nothing to show. It says why, and leads back to the games. */
export function DeadEnd({ title, children }: { title: string; children?: ReactNode }) {
  const { t } = useTranslation();
  return (
    <div className="stack dead-end">
      <Title>{title}</Title>
      <h1>{title}</h1>
      {children}
      <Link href="/">{t("app.toGames")}</Link>
    </div>
  );
}
