import { useTranslation } from "react-i18next";
import useSWR from "swr";
import { Link } from "wouter";
import { api, result } from "../api/client";
import "../print/words";
import { type Choices, searchOf } from "./Choices";

/** Leads to a game's print page, and to a twin of it. */
export function OnPaper({ choices }: { choices: Choices }) {
  const { t } = useTranslation();
  return (
    <section className="panel stack">
      <h2>{t("print.onPaper")}</h2>
      <p className="muted">{t("print.pitch")}</p>
      <Link href={`/print/${choices.ruleId}?${searchOf(choices)}`} className="button">
        {t("print.link")}
      </Link>
      <TwinLink choices={choices} />
    </section>
  );
}

/** Leads to a new twin, if the game can have one. */
export function TwinLink({ choices }: { choices: Choices }) {
  const { t } = useTranslation();
  const { data: fitness } = useTwinFitness(choices.ruleId);
  if (!fitness?.possible) return null;
  return (
    <>
      <p className="muted">{t("print.twinPitch")}</p>
      <Link href={`/twin/new/${choices.ruleId}?${searchOf(choices)}`} className="button">
        {t("print.twinLink")}
      </Link>
      <Link href="/twin">{t("print.twinsKept")}</Link>
    </>
  );
}

/** Whether a game can be twinned, and if not, why. */
export function useTwinFitness(id: string) {
  return useSWR(["twin fitness", id], () => result(api.GET("/api/twin/games/{id}", { params: { path: { id } } })));
}
