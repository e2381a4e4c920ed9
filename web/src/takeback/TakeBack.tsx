import { useEffect, useState } from "react";
import { createPortal } from "react-dom";
import { useTranslation } from "react-i18next";
import { api, Failure, type Match, result, type Wire } from "../api/client";
import { useGlossary } from "../i18n/glossary";
import { listNames } from "../i18n/names";
import "./takeBack.css";

type Props = { match: Match; onChanged: (match: Wire["Snapshot"]) => void };

const noticeTime = 5_000;

/**
 * The button that asks to take a move back, and the banner in which the others answer. The banner is no dialog, so that
 * they can look at the table first, or simply play on.
 */
export function TakeBack({ match, onChanged }: Props) {
  const { t } = useTranslation();
  const glossary = useGlossary();
  const [busy, setBusy] = useState(false);
  const [notice, setNotice] = useNotice(match);
  const { sessionId, viewerId, takeBack } = match;
  const { request, reason } = takeBack;
  if (!viewerId || match.status !== "playing") return null;

  async function send(exchange: () => Promise<Wire["Snapshot"]>) {
    setBusy(true);
    try {
      onChanged(await exchange());
    } catch (error) {
      if (error instanceof Failure) setNotice({ text: glossary.refusal(error.reason, error.message) });
      else throw error;
    } finally {
      setBusy(false);
    }
  }

  // The button stays pressable when it is of no use, as a phone has no other way to say why.
  function ask() {
    if (reason) return setNotice({ text: t(`takeBack.${reason}`) });
    const params = { path: { sessionId, move: takeBack.move } };
    send(() => result(api.POST("/api/games/{sessionId}/take-backs/{move}", { params })));
  }

  function answer(move: number, agree: boolean) {
    const options = { params: { path: { sessionId, move } }, body: { agree } };
    send(() => result(api.POST("/api/games/{sessionId}/take-backs/{move}/answer", options)));
  }

  return (
    <>
      <button type="button" className="take-back" data-barred={reason} disabled={busy} onClick={ask}>
        {t("takeBack.ask")}
      </button>
      {createPortal(
        <div className="take-back-banner" aria-live="polite">
          {request?.status === "pending" && (
            <Question match={match} request={request} busy={busy} onAnswer={(agree) => answer(request.move, agree)} />
          )}
          {notice && <p className="take-back-notice">{notice.text}</p>}
        </div>,
        document.body,
      )}
    </>
  );
}

type QuestionProps = {
  match: Match;
  request: Wire["TakeBackRequest"];
  busy: boolean;
  onAnswer: (agree: boolean) => void;
};

function Question({ match, request, busy, onAnswer }: QuestionProps) {
  const { t } = useTranslation();
  const { playerId, moves, agreedIds, awaitedIds } = request;
  const asked = awaitedIds.includes(match.viewerId);
  return (
    <section className="panel row" aria-label={t("takeBack.title")}>
      <p className="grow">
        {asked
          ? t("takeBack.question", { name: names(match, [playerId]), count: moves })
          : t("takeBack.waiting", { names: names(match, awaitedIds) })}{" "}
        {agreedIds.length > 0 && t("takeBack.agreed", { names: names(match, agreedIds) })}
      </p>
      <div className="answers">
        {asked && (
          <button type="button" className="primary" disabled={busy} onClick={() => onAnswer(true)}>
            {t("takeBack.agree")}
          </button>
        )}
        {(asked || playerId === match.viewerId) && (
          <button type="button" disabled={busy} onClick={() => onAnswer(false)}>
            {t(asked ? "takeBack.decline" : "takeBack.withdraw")}
          </button>
        )}
      </div>
    </section>
  );
}

function names({ players }: Match, ids: string[]) {
  return listNames(players.filter(({ id }) => ids.includes(id)));
}

/** A line that shows for a few seconds. It tells by itself how each request ends, unless that was before the page came. */
function useNotice(match: Match) {
  const { t } = useTranslation();
  const [notice, setNotice] = useState<{ text: string }>();
  const { request } = match.takeBack;
  const stage = request && `${match.sessionId} ${request.move} ${request.status}`;
  const [told, setTold] = useState(stage);
  if (stage !== told) {
    setTold(stage);
    setNotice(request && outcome(request));
  }

  function outcome({ status, playerId }: Wire["TakeBackRequest"]) {
    if (status === "pending") return undefined;
    if (status === "granted" && playerId === match.viewerId) return { text: t("takeBack.grantedOwn") };
    return { text: t(`takeBack.${status}`, { name: names(match, [playerId]) }) };
  }

  useEffect(() => {
    const timer = notice && setTimeout(() => setNotice(undefined), noticeTime);
    return () => clearTimeout(timer);
  }, [notice]);
  return [notice, setNotice] as const;
}
