import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Wire } from "../api/client";
import { tint } from "../table/felt/Token";
import { useSay } from "./wording";

type Props = { events: Wire["TwinEvent"][]; state: Wire["TwinState"] };

const page = 40;

/** The log in plain words, newest first, checks and corrections included. */
export function Events({ events, state }: Props) {
  const { t } = useTranslation();
  const say = useSay();
  const [shown, setShown] = useState(page);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which the keyboard must be able to do
    <section className="move-log" aria-label={t("table.log")} tabIndex={0}>
      <h2>{t("table.log")}</h2>
      <ol>
        {events
          .slice(-shown)
          .toReversed()
          .map(({ number, playerId, words }) => (
            <li key={number} style={playerId ? tint(state.players.findIndex(({ id }) => id === playerId)) : undefined}>
              {say(words)}
            </li>
          ))}
      </ol>
      {events.length > shown && (
        <button type="button" className="quiet" onClick={() => setShown(shown + page)}>
          {t("table.earlier")}
        </button>
      )}
    </section>
  );
}
