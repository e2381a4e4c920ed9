import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import useSWR from "swr";
import { api, result } from "../../api/client";
import { ErrorNotice } from "../../ui/ErrorNotice";
import type { Session } from "../api";
import { Summary } from "../records/Summary";
import { SaveResult } from "../SaveResult";
import { Failed } from "./Failed";
import type { ResultGateway } from "./gateway";

type Props = { gateway: ResultGateway; error: unknown; busy: boolean; onAgain: () => void };

/** How the game went. It can be saved only once the server has it, and until then this says that it has not. */
export function ResultScreen({ gateway, error, busy, onAgain }: Props) {
  const { t } = useTranslation();
  const [sent, setSent] = useState<{ session?: Session; error?: unknown }>({});
  const { status, score } = gateway.result;

  useEffect(() => {
    if (sent.session || sent.error) return;
    gateway.submit().then(
      (session) => setSent({ session }),
      (error) => setSent({ error }),
    );
  }, [gateway, sent]);

  // Only this page has a result that the server lacks. So closing it needs a yes, and moving on makes one more try.
  useEffect(() => {
    if (sent.session) return;
    const ask = (event: Event) => event.preventDefault();
    addEventListener("beforeunload", ask);
    return () => removeEventListener("beforeunload", ask);
  }, [sent.session]);
  useEffect(() => () => gateway.submitUnseen(), [gateway]);

  return (
    <div className="columns">
      {sent.session && <Settled session={sent.session} />}
      <section className="panel stack motion-result" aria-label={t("play.result")}>
        <h2 ref={focus} tabIndex={-1}>
          {t(status === "completed" ? "play.completed" : "play.aborted")}
        </h2>
        <p className="muted">{t("play.cameraOff")}</p>
        <Failed error={error} />
        {sent.session ? (
          <SaveResult session={sent.session} />
        ) : (
          <>
            {score !== null && <p>{t("play.scored", { score })}</p>}
            <p role="status">{t(sent.error ? "play.notSent" : "play.sending")}</p>
            <ErrorNotice error={sent.error} />
          </>
        )}
        {sent.error !== undefined && (
          <button type="button" className="primary" onClick={() => setSent({})}>
            {t("play.sendAgain")}
          </button>
        )}
        <button type="button" disabled={busy} onClick={onAgain}>
          {t("play.again")}
        </button>
      </section>
    </div>
  );
}

function Settled({ session }: { session: Session }) {
  const params = { path: { id: session.sessionId } };
  const { data: report } = useSWR(["motion-report", session.sessionId], () =>
    result(api.GET("/api/motion/sessions/{id}/report", { params })),
  );
  return <Summary session={session} previousBest={report?.previousBest} />;
}

/** The button that had the focus has gone with the stage. */
function focus(heading: HTMLElement | null) {
  heading?.focus({ preventScroll: true });
}
