import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import { isolated } from "../i18n/names";
import { Title } from "../ui/Title";
import { forget, type Kept, useKeptSessions } from "./kept";
import { discardOutbox, useOutbox } from "./outbox";
import { useSay } from "./wording";

export function SessionsPage() {
  const { t } = useTranslation();
  const sessions = useKeptSessions();
  return (
    <div className="narrow stack">
      <Title>{t("twin.sessions")}</Title>
      <h1>{t("twin.sessions")}</h1>
      <p className="muted">{t("twin.onlyHere")}</p>
      <Link href="/twin/new/library-walk" className="button primary">
        {t("twin.startUsual")}
      </Link>
      {sessions.length > 0 ? <Sessions sessions={sessions} /> : <p className="nothing">{t("twin.noSessions")}</p>}
    </div>
  );
}

export function Sessions({ sessions }: { sessions: Kept[] }) {
  const { t } = useTranslation();
  return (
    <ul className="list panel twin-sessions" aria-label={t("twin.sessions")}>
      {sessions.map((session) => (
        <Session key={session.id} {...session} />
      ))}
    </ul>
  );
}

function Session({ id, game, players, madeAt }: Kept) {
  const { t, i18n } = useTranslation();
  const say = useSay();
  const { waiting } = useOutbox(id);
  const names = new Intl.ListFormat(i18n.language).format(players.map(isolated));

  function remove() {
    if (!confirm(t("twin.sureToForget"))) return;
    discardOutbox(id);
    forget(id);
  }

  return (
    <li className="row">
      <Link href={`/twin/run/${id}`} className="grow">
        <strong dir="auto">{say(game)}</strong>
        <span>{names}</span>
        <span className="muted">
          {new Date(madeAt).toLocaleString(i18n.language, { dateStyle: "medium", timeStyle: "short" })}
        </span>
        {waiting.length > 0 && <span className="badge">{t("twin.waiting", { count: waiting.length })}</span>}
      </Link>
      <button type="button" className="quiet" onClick={remove}>
        {t("twin.forget")}
      </button>
    </li>
  );
}
