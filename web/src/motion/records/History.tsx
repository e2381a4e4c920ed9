import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import useSWRInfinite from "swr/infinite";
import { Link } from "wouter";
import { useUser } from "../../account/user";
import { api, result, type Wire } from "../../api/client";
import { ErrorNotice } from "../../ui/ErrorNotice";
import { Select } from "../../ui/Field";
import { Loading } from "../../ui/Loading";
import { type Mode, modes, type Session } from "../api";
import { ModeArt } from "../ModeArt";
import { Export } from "./Export";
import { useFormats } from "./formats";
import { Member, NoResults } from "./Member";
import { Outcome } from "./Outcome";
import { lastDays, Period } from "./Period";

export function History() {
  const { data: user } = useUser();
  return (
    <>
      {user && <Unsaved key={user.id} />}
      <Member>
        <Saved />
      </Member>
    </>
  );
}

function useResults(filter: Wire["MotionFilter"] & { unsaved?: boolean }) {
  const userId = useUser().data?.id;
  const { data, error, setSize } = useSWRInfinite(
    (_, previous: Wire["MotionHistory"] | null) =>
      previous && !previous.next ? null : (["motion-history", userId, { ...filter, after: previous?.next }] as const),
    ([, , query]) => result(api.GET("/api/motion/history", { params: { query } })),
    // A result may have been saved or removed a moment ago, on any page.
    { revalidateAll: true, revalidateOnMount: true, dedupingInterval: 0 },
  );
  return {
    sessions: data?.flatMap((page) => page.sessions),
    error: error as unknown,
    more: data?.at(-1)?.next ? () => setSize(data.length + 1) : undefined,
  };
}

function Unsaved() {
  const { t } = useTranslation();
  const results = useResults({ unsaved: true });
  if (!results.sessions?.length) return <ErrorNotice error={results.error} />;
  return (
    <Section title={t("motion.history.unsaved")}>
      <p className="muted">{t("motion.history.aboutUnsaved")}</p>
      <Results {...results} />
    </Section>
  );
}

function Saved() {
  const { t } = useTranslation();
  const [mode, setMode] = useState<Mode>();
  const [range, setRange] = useState(lastDays(365));
  const filter = { mode, ...range };
  const results = useResults(filter);
  return (
    <Section title={t("motion.history.saved")}>
      <div className="motion-filters">
        <Select
          label={t("motion.history.game")}
          value={mode ?? ""}
          onChange={({ target }) => setMode(modes.find((known) => known === target.value))}
        >
          <option value="">{t("motion.history.allGames")}</option>
          {modes.map((known) => (
            <option key={known} value={known}>
              {t(`motion.modes.${known}.name`)}
            </option>
          ))}
        </Select>
        <Period range={range} onChange={setRange} />
        {Boolean(results.sessions?.length) && <Export key={JSON.stringify(filter)} filter={filter} />}
      </div>
      <Results {...results} />
    </Section>
  );
}

function Section({ title, children }: { title: string; children: ReactNode }) {
  return (
    <section className="stack" aria-label={title}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

function Results({ sessions, error, more }: ReturnType<typeof useResults>) {
  const { t } = useTranslation();
  if (!sessions) return <Loading error={error} />;
  if (sessions.length === 0) return <NoResults />;
  return (
    <>
      <ul className="panel motion-results">
        {sessions.map((session) => (
          <Row key={session.sessionId} session={session} />
        ))}
      </ul>
      <ErrorNotice error={error} />
      {more && (
        <button type="button" className="show-more" onClick={more}>
          {t("motion.history.older")}
        </button>
      )}
    </>
  );
}

function Row({ session }: { session: Session }) {
  const { t } = useTranslation();
  const { moment } = useFormats();
  const { sessionId, mode, result } = session;
  if (!result) return null;
  return (
    <li>
      <Link href={`/motion/history/${sessionId}`}>
        <ModeArt mode={mode} />
        <span>
          <b>{t(`motion.modes.${mode}.name`)}</b>{" "}
          {result.status === "aborted" && <span className="badge">{t("motion.aborted")}</span>}
          <span className="muted">{moment(result.finishedAt)}</span>
        </span>
        <Outcome session={session} />
      </Link>
    </li>
  );
}
