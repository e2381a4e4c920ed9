import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import { Title } from "../../ui/Title";
import { useTask } from "../../ui/useTask";
import type { Mode, Session } from "../api";
import { openSession } from "./gateway";
import { Notice } from "./Notice";
import { ResultScreen } from "./ResultScreen";
import type { Ending } from "./round";
import { Stage } from "./Stage";
import "./play.css";

/** One game, from its camera notice to its result. */
export function PlayPage({ mode }: { mode: Mode }) {
  const { t } = useTranslation();
  const [{ session, gateway, error }, setStep] = useState<Ending & { session?: Session }>({});
  const opening = useTask();
  const begin = () => opening.run(async () => setStep({ session: await openSession(mode) }));
  const name = t(`motion.modes.${mode}.name`);
  return (
    <div className="stack">
      <Title>{name}</Title>
      <header className="row spread">
        <h1>{name}</h1>
        <Link href="/motion">{t("play.allGames")}</Link>
      </header>
      {session ? (
        <Stage session={session} onEnd={setStep} />
      ) : gateway ? (
        <ResultScreen gateway={gateway} error={opening.error ?? error} busy={opening.busy} onAgain={begin} />
      ) : (
        <Notice mode={mode} error={opening.error ?? error} busy={opening.busy} onAccept={begin} />
      )}
    </div>
  );
}
