import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import { api, reply, type Wire } from "../api/client";
import { DeadEnd } from "../ui/DeadEnd";
import { Problems } from "../ui/ErrorNotice";
import { Loading } from "../ui/Loading";
import { TaskButton } from "../ui/TaskButton";
import { Title } from "../ui/Title";
import { useDrafts, useGame } from "./games";
import { PublishForm } from "./PublishForm";

/** Publishes a rule file as a new game or, given a draft, as that draft's game or the next version of it. */
export function PublishPage({ draftId }: { draftId?: string }) {
  const { t } = useTranslation();
  const { data: drafts, error, isValidating, mutate: reloadDrafts } = useDrafts();
  const draft = drafts?.find(({ id }) => id === draftId);
  const { data: game, error: gameError, mutate: reloadGame } = useGame(draft?.publishedRuleId);
  const [publication, setPublication] = useState<Wire["Publication"]>();
  if (!drafts || (draftId && !draft && isValidating)) return <Loading error={error} />;
  if (draftId && !draft) return <DeadEnd title={t("publish.unknownDraft")} />;
  if (draft?.publishedRuleId && !game && !publication) return <Loading error={gameError} />;

  async function published(publication: Wire["Publication"]) {
    setPublication(publication);
    await Promise.all([reloadDrafts(), reloadGame()]);
  }

  const title = t((publication ? publication.version > 1 : game) ? "publish.newVersion" : "publish.title");
  const unpublished = drafts.filter(({ publishedRuleId }) => !publishedRuleId);
  return (
    <div className="stack narrow">
      <Title>{title}</Title>
      <section className="panel stack">
        <h1>{title}</h1>
        {publication ? (
          <Published publication={publication} />
        ) : (
          <PublishForm draft={draft} game={game} onPublished={published} />
        )}
      </section>
      {!draft && !publication && unpublished.length > 0 && <Drafts drafts={unpublished} onChanged={reloadDrafts} />}
    </div>
  );
}

function Published({ publication: { ruleId, version, warnings } }: { publication: Wire["Publication"] }) {
  const { t } = useTranslation();
  return (
    <>
      <p role="status" className="notice">
        {t("publish.done", { version })}
      </p>
      {warnings.length > 0 && (
        <div className="notice warning">
          <p>{t("publish.warnings")}</p>
          <Problems problems={warnings} />
        </div>
      )}
      <Link href={`/games/${ruleId}`} className="button primary">
        {t("publish.play")}
      </Link>
    </>
  );
}

/** The drafts that have no game's page to be found from, such as forks. */
function Drafts({ drafts, onChanged }: { drafts: Wire["Draft"][]; onChanged: () => Promise<unknown> }) {
  const { t } = useTranslation();

  async function discard(id: string) {
    if (!confirm(t("publish.confirmDiscard"))) return;
    await reply(api.DELETE("/api/rules/drafts/{id}", { params: { path: { id } } }));
    await onChanged();
  }

  return (
    <section className="panel">
      <h2>{t("publish.drafts")}</h2>
      <ul className="list">
        {drafts.map(({ id, name }) => (
          <li key={id} className="row">
            <Link href={`/publish/${id}`} className="grow">
              <bdi>{name}</bdi>
            </Link>
            <TaskButton className="quiet" onClick={() => discard(id)}>
              {t("publish.discard")}
            </TaskButton>
          </li>
        ))}
      </ul>
    </section>
  );
}
