import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import { Failure, isUncertain } from "../api/client";
import { DeadEnd } from "../ui/DeadEnd";
import { Loading } from "../ui/Loading";
import { Session } from "./draft/session";
import { Editor } from "./Editor";
import "./words";

const retryMs = 2000;

/** Opens a draft in the editor, as soon as the server can be reached. */
export function DraftPage({ id }: { id: string }) {
  const { t } = useTranslation();
  const [{ session, error }, setOpened] = useState<{ session?: Session; error?: unknown }>({});

  useEffect(() => {
    const abort = new AbortController();
    async function open() {
      try {
        setOpened({ session: await Session.open(id, abort.signal) });
      } catch (error) {
        if (abort.signal.aborted) return;
        setOpened({ error });
        if (isUncertain(error)) setTimeout(open, retryMs);
      }
    }
    open();
    return () => abort.abort();
  }, [id]);

  if (session) return <Editor session={session} />;
  if (!(error instanceof Failure && [401, 403, 404].includes(error.status))) return <Loading error={error} />;
  return (
    <DeadEnd title={t("studio.unknownDraft")}>
      <Link href="/account" state={{ next: `/studio/${id}` }}>
        {t("studio.signInForDraft")}
      </Link>
      <Link href="/studio">{t("studio.back")}</Link>
    </DeadEnd>
  );
}
