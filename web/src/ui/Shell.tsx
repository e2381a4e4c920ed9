import { type ReactNode, Suspense, useLayoutEffect, useRef } from "react";
import { useTranslation } from "react-i18next";
import { Link, useLocation, useRoute } from "wouter";
import { useUser } from "../account/user";
import { serverUrl } from "../api/client";
import { ErrorBoundary } from "./ErrorBoundary";
import { Loading } from "./Loading";
import { Preferences } from "./Preferences";
import "./shell.css";

/** What surrounds every page. */
export function Shell({ children }: { children: ReactNode }) {
  const { t } = useTranslation();
  const [path] = useLocation();
  const main = useRef<HTMLElement>(null);
  const shown = useRef(path);

  // A new page is read from its top, as it would be if the browser had loaded it.
  useLayoutEffect(() => {
    if (shown.current === path) return;
    shown.current = path;
    scrollTo(0, 0);
    // The new page may have taken the focus. The old one is only hidden while the new one's script loads.
    const focused = document.activeElement;
    if (!main.current?.contains(focused) || !focused?.checkVisibility()) main.current?.focus({ preventScroll: true });
  }, [path]);

  return (
    <>
      {/* A bare fragment would be resolved against the base, and lead to the home page. */}
      <a href={`${location.pathname}${location.search}#main`} className="button skip-link">
        {t("app.skip")}
      </a>
      <Header />
      <main id="main" ref={main} tabIndex={-1}>
        <ErrorBoundary path={path}>
          <Suspense fallback={<Loading />}>{children}</Suspense>
        </ErrorBoundary>
      </main>
    </>
  );
}

function Header() {
  const { t } = useTranslation();
  const { data: user } = useUser();
  return (
    <header className="site-header">
      <Link href="/" className="brand" aria-label="Baize">
        <img src={serverUrl("icon.svg").href} alt="" width={28} height={28} />
        <span>Baize</span>
      </Link>
      <nav>
        <Tab href="/">{t("games.title")}</Tab>
        <Tab href="/world" className="roomy">
          {t("app.world")}
        </Tab>
        <Tab href="/motion" className="roomy">
          {t("app.motion")}
        </Tab>
        <Tab href="/studio">{t("app.studio")}</Tab>
        <Tab href="/history">{t("history.title")}</Tab>
        {user !== undefined && (
          <Tab href="/account" className="own-name">
            {user?.username ?? t("account.signIn")}
          </Tab>
        )}
      </nav>
      <Preferences />
    </header>
  );
}

function Tab({ href, className, children }: { href: string; className?: string; children: string }) {
  const [current] = useRoute(href === "/" ? href : `${href}/*?`);
  return (
    <Link href={href} className={className} dir="auto" aria-current={current ? "page" : undefined}>
      {children}
    </Link>
  );
}
