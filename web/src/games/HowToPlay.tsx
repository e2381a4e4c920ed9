import { lazy, type ReactNode, Suspense, useEffect, useRef } from "react";
import { useTranslation } from "react-i18next";
import useSWR from "swr";
import { api, result, type Wire } from "../api/client";
import "./prose.css";

const Markdown = lazy(() => import("markdown-to-jsx/react"));

const words = ({ children }: { children?: ReactNode }) => children;

/** Authors write these pages, so nothing in one leads to another site or is fetched from it. The page has the title. */
const overrides = { h1: () => null, img: () => null, input: () => null, a: words };

export function useHowToPlay(gameId: string) {
  const { language } = useTranslation().i18n;
  const query = { ruleId: gameId, language };
  return useSWR(["how to play", query], () => result(api.GET("/api/rules/how-to-play", { params: { query } })), {
    keepPreviousData: true,
    dedupingInterval: 0,
  });
}

/** A game's explanation, if it has one. */
export function HowToPlay({ gameId, open }: { gameId: string; open?: boolean }) {
  const { data } = useHowToPlay(gameId);
  return <Suspense>{data?.text && <Explanation {...data} open={open} />}</Suspense>;
}

/** It is shown as it was typed, unless it is said to be Markdown. */
export function Prose({ text, markdown }: Wire["HowToPlay"]) {
  if (markdown) return <Markdown options={{ disableParsingRawHTML: true, overrides }}>{text}</Markdown>;
  return (
    <p className="typed" dir="auto">
      {text}
    </p>
  );
}

function Explanation({ text, markdown, open }: Wire["HowToPlay"] & { open?: boolean }) {
  const { t } = useTranslation();
  const panel = useRef<HTMLDetailsElement>(null);

  // It comes too late for the browser to find it by the address.
  useEffect(() => {
    if (location.hash === "#how-to-play") panel.current?.scrollIntoView();
  }, []);

  return (
    <details ref={panel} id="how-to-play" className="panel prose" open={open}>
      <summary>{t("games.howToPlay")}</summary>
      <Prose {...{ text, markdown }} />
    </details>
  );
}
