import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import { api, Failure, result, type Wire } from "../api/client";
import { Unlisting } from "../games/Authoring";
import { useGame } from "../games/games";
import { Dialog } from "../ui/Dialog";
import { ErrorNotice } from "../ui/ErrorNotice";
import { Select } from "../ui/Field";
import { Loading } from "../ui/Loading";
import { reveal } from "../ui/reveal";
import { useTask } from "../ui/useTask";
import type { Problem } from "./design";
import { at } from "./draft/server";
import type { Session } from "./draft/session";
import { FailedMatch } from "./FailedMatch";
import { ProblemLink } from "./ProblemList";
import { Showcase } from "./Showcase";

type Props = { session: Session; draft: Wire["Draft"]; onClose: () => void };

/** Publishes the draft as its game's next version, and leads on to playing it. */
export function Publish({ session, draft, onClose }: Props) {
  const { t } = useTranslation();
  const [gameId] = useState(draft.publishedRuleId);
  const { data: game, error: gameError } = useGame(gameId);
  const [chosen, setChosen] = useState<boolean>();
  const [publication, setPublication] = useState<Wire["Publication"]>();
  const task = useTask();
  const listed = chosen ?? game?.listed ?? false;
  // What is published is the server's draft, which another tab may have changed.
  useEffect(() => void session.catchUp(), [session]);

  async function publish() {
    await session.saved();
    // Unless the author has chosen, the server keeps the game as it was, listed or not.
    const { params } = at(draft.id);
    const published = await result(
      chosen
        ? api.POST("/api/rules/drafts/{id}/submit-review", { params })
        : api.POST("/api/rules/drafts/{id}/publish", { params: { ...params, query: { unlist: chosen === false } } }),
    );
    session.publishedAs(published.ruleId);
    setPublication(published);
  }

  const title = t(gameId ? "studio.publishAgain" : "studio.publishTitle");
  return (
    <Dialog title={title} onClose={onClose} wide={!publication}>
      {publication ? (
        <Published publication={publication} onClose={onClose} />
      ) : gameId && !game ? (
        <Loading error={gameError} />
      ) : (
        <>
          {game && <Unlisting game={game} />}
          <Showcase session={session} draft={draft} />
          <div className="publish-last">
            <Select
              label={t("studio.audience")}
              hint={t("studio.audienceHint")}
              value={String(listed)}
              onChange={(event) => setChosen(event.target.value === "true")}
            >
              <option value="false">{t("studio.author")}</option>
              <option value="true" disabled={Boolean(game?.unlisting)}>
                {t("studio.everyone")}
              </option>
            </Select>
            <button type="button" className="primary" disabled={task.busy} onClick={() => task.run(publish)}>
              {t(task.busy ? "studio.publishing" : "studio.publish")}
            </button>
          </div>
          <Refusal error={task.error} name={session.read().history.present.name} onGo={onClose} />
        </>
      )}
    </Dialog>
  );
}

function Refusal({ error, name, onGo }: { error: unknown; name: string; onGo: () => void }) {
  const { t } = useTranslation();
  if (!(error instanceof Failure) || error.problems.length === 0) return <ErrorNotice error={error} />;
  const { match, problems } = error;
  return (
    <section ref={reveal} className="stack refusal" aria-label={t(match ? "trial.title" : "studio.problemList")}>
      <div role="alert" className="notice bad">
        <p>{t(match ? (match.endless ? "trial.endless" : "trial.fault") : "studio.mendFirst")}</p>
        <Links problems={problems} onGo={onGo} />
      </div>
      {match && <FailedMatch match={match} name={name} />}
    </section>
  );
}

function Published({ publication, onClose }: { publication: Wire["Publication"]; onClose: () => void }) {
  const { t } = useTranslation();
  const { ruleId, version, warnings } = publication;
  return (
    <>
      <p role="status" className="notice">
        {t("studio.done", { version })}
      </p>
      {warnings.length > 0 && (
        <div className="notice warning">
          <p>{t("studio.suspect")}</p>
          <Links problems={warnings} onGo={onClose} />
        </div>
      )}
      <p className="muted">{t("studio.doneHint")}</p>
      <Link ref={focus} href={`/games/${ruleId}`} className="button primary">
        {t("studio.play")}
      </Link>
    </>
  );
}

/** The button that had the focus has gone. */
function focus(link: HTMLElement | null) {
  link?.focus();
}

function Links({ problems, onGo }: { problems: Problem[]; onGo: () => void }) {
  return (
    <ol className="problems">
      {problems.map((problem) => (
        <li key={JSON.stringify(problem)}>
          <ProblemLink problem={problem} onGo={onGo} />
        </li>
      ))}
    </ol>
  );
}
