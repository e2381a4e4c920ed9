import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import useSWRInfinite from "swr/infinite";
import { api, result, type Wire } from "../api/client";
import { useGlossary } from "../i18n/glossary";
import { listNames } from "../i18n/names";
import { ErrorNotice } from "../ui/ErrorNotice";
import { Select } from "../ui/Field";
import { Loading } from "../ui/Loading";
import { PastMatch } from "./PastMatch";
import "./matches.css";

type Outcome = Wire["PastMatch"]["outcome"];
type Filter = { ruleId?: string; outcome?: Outcome; with?: string };

const outcomes: Outcome[] = ["win", "lose", "draw", "forfeit", "unfinished"];

/** The viewer's finished matches, with the filters for them. */
export function Matches({ games }: { games: Wire["GameStatistics"][] }) {
  const { t } = useTranslation();
  const [ruleId, setRuleId] = useState("");
  const [outcome, setOutcome] = useState<Outcome>();
  const [other, setOther] = useState<Wire["Player"]>();
  return (
    <section className="stack">
      <div className="past-filters">
        <h2>{t("history.matches")}</h2>
        <Select label={t("history.game")} value={ruleId} onChange={({ target }) => setRuleId(target.value)}>
          <option value="">{t("history.allGames")}</option>
          {games.map((game) => (
            <GameOption key={game.ruleId} game={game} />
          ))}
        </Select>
        <Select
          label={t("history.outcome")}
          value={outcome ?? ""}
          onChange={({ target }) => setOutcome(outcomes.find((known) => known === target.value))}
        >
          <option value="">{t("history.allOutcomes")}</option>
          {outcomes.map((known) => (
            <option key={known} value={known}>
              {t(`history.${known}`)}
            </option>
          ))}
        </Select>
      </div>
      {other && (
        <p className="row spread notice past-with">
          {t("history.with", { name: listNames([other]) })}
          <button type="button" className="quiet" onClick={() => setOther(undefined)}>
            {t("history.withAnyone")}
          </button>
        </p>
      )}
      <List filter={{ ruleId: ruleId || undefined, outcome, with: other?.id }} onPick={setOther} />
    </section>
  );
}

function GameOption({ game }: { game: Wire["GameStatistics"] }) {
  return <option value={game.ruleId}>{useGlossary(game).text(game.ruleName)}</option>;
}

function List({ filter, onPick }: { filter: Filter; onPick: (other: Wire["Player"]) => void }) {
  const { t } = useTranslation();
  const { data, error, isLoading, setSize } = useSWRInfinite(
    (_, previous: Wire["PastMatches"] | null) =>
      previous && !previous.next ? null : (["history", { ...filter, after: previous?.next }] as const),
    ([, query]) => result(api.GET("/api/history", { params: { query } })),
    { keepPreviousData: true },
  );
  const pages = data ?? [];
  const matches = pages.flatMap((page) => page.matches);
  const last = pages.at(-1);
  // A page ends where the server stopped looking, which may be before it found anything.
  const searching = !isLoading && last?.matches.length === 0 && Boolean(last.next);
  useEffect(() => {
    if (searching) setSize(pages.length + 1);
  }, [searching, pages.length, setSize]);

  if (!last || (searching && matches.length === 0)) return <Loading error={error} />;
  return (
    <>
      {matches.length === 0 ? (
        <p role="status" className="panel muted">
          {t("history.noneFound")}
        </p>
      ) : (
        <ul className="panel past-matches" aria-busy={isLoading}>
          {matches.map((match) => (
            <PastMatch key={match.record.id} match={match} onPick={onPick} />
          ))}
        </ul>
      )}
      <ErrorNotice error={error} />
      {last.next && (
        <button type="button" onClick={() => setSize(pages.length + 1)}>
          {t("history.older")}
        </button>
      )}
    </>
  );
}
