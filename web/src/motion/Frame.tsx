import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Link, useLocation } from "wouter";
import { Title } from "../ui/Title";
import "./frame.css";

const tabs = [
  ["games", "/motion"],
  ["history", "/motion/history"],
  ["statistics", "/motion/statistics"],
  ["leaderboard", "/motion/leaderboard"],
] as const;

/** The heading and tabs around every page but a game itself. */
export function Frame({ children }: { children: ReactNode }) {
  const { t } = useTranslation();
  const [here] = useLocation();
  const [tab = "games"] = tabs.findLast(([, path]) => here.startsWith(path)) ?? [];
  return (
    <div className="stack motion-frame">
      <Title>{tab === "games" ? t("motion.title") : `${t(`motion.tabs.${tab}`)} · ${t("motion.title")}`}</Title>
      <header>
        <h1>{t("motion.title")}</h1>
        <nav aria-label={t("motion.title")}>
          {tabs.map(([name, path]) => (
            <Link key={name} href={path} aria-current={name === tab ? "page" : undefined}>
              {t(`motion.tabs.${name}`)}
            </Link>
          ))}
        </nav>
      </header>
      {children}
    </div>
  );
}
