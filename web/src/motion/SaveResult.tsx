import { useState } from "react";
import { useTranslation } from "react-i18next";
import { mutate } from "swr";
import { Link } from "wouter";
import { SignIn, SignUp } from "../account/AccountPage";
import { userChanged, useUser } from "../account/user";
import { result } from "../api/client";
import { Dialog } from "../ui/Dialog";
import { ErrorNotice } from "../ui/ErrorNotice";
import { useTask } from "../ui/useTask";
import { motionApi, type Session } from "./api";
import { Choice } from "./records/Choice";
import { useFormats } from "./records/formats";
import { Listing } from "./records/Listing";
import "./records/records.css";

/** What a result screen offers for a settled session: to save it, and its report. */
export function SaveResult({ session }: { session: Session }) {
  const { t } = useTranslation();
  const [saved, setSaved] = useState<Session>();

  function onSaved(changed: Session) {
    setSaved(changed);
    mutate(["motion-report", changed.sessionId]); // or the report would first show it unsaved
  }

  return (
    <section className="stack motion-save" aria-label={t("motion.save.title")}>
      <Saving session={saved?.sessionId === session.sessionId ? saved : session} onSaved={onSaved} />
      <Link href={`/motion/history/${session.sessionId}`}>{t("motion.save.report")}</Link>
    </section>
  );
}

/** Asks for consent and saves, signing a guest in on the way. A result is shown as saved only on the server's word. */
export function Saving({ session, onSaved }: { session: Session; onSaved: (session: Session) => void }) {
  const { t } = useTranslation();
  const { moment } = useFormats();
  const { data: user } = useUser();
  const [signingIn, setSigningIn] = useState(false);
  const [asked, setAsked] = useState(false);
  const task = useTask();

  async function save() {
    const params = { path: { id: session.sessionId } };
    await result(motionApi.PUT("/api/motion/sessions/{id}/consent", { params, body: { save: true } }));
    onSaved(await result(motionApi.POST("/api/motion/sessions/{id}/save", { params })));
  }

  async function signedIn() {
    setSigningIn(false);
    await task.run(() => userChanged().then(save));
  }

  if (session.savedToHistory) {
    return (
      <>
        <p ref={asked ? takeFocus : undefined} tabIndex={-1} role="status" className="notice">
          {t("motion.save.saved")}
        </p>
        {session.mode !== "baduanjin" && session.state === "completed" && <Listing mode={session.mode} withRank />}
      </>
    );
  }
  const member = user && !user.guest;
  return (
    <>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          setAsked(true);
          if (member) task.run(save);
          else setSigningIn(true);
        }}
      >
        <Choice
          required
          label={t("motion.save.consent")}
          hint={t("motion.save.aboutConsent", { time: moment(session.expiresAt ?? 0) })}
        />
        <button type="submit" className="primary" disabled={task.busy || user === undefined}>
          {t(member ? "motion.save.save" : "motion.save.signIn")}
        </button>
        <ErrorNotice error={task.error} />
      </form>
      {signingIn && (
        <Dialog wide title={t("motion.save.signIn")} onClose={() => setSigningIn(false)}>
          <p>{t("motion.save.comesAlong")}</p>
          <div className="columns">
            <SignIn onDone={signedIn} />
            <SignUp nickname={user?.username} onDone={signedIn} />
          </div>
        </Dialog>
      )}
    </>
  );
}

/** The form had the focus, and is gone. */
function takeFocus(notice: HTMLElement | null) {
  notice?.focus();
}
