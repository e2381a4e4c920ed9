import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import useSWRImmutable from "swr/immutable";
import { Link } from "wouter";
import { Named } from "../../account/Named";
import { api, Failure, result, type Wire } from "../../api/client";
import { ErrorNotice } from "../../ui/ErrorNotice";
import { Loading } from "../../ui/Loading";
import { Title } from "../../ui/Title";
import { PlanForm } from "./PlanForm";
import { Results } from "./Results";
import { Verdict } from "./Verdict";
import "./simulator.css";

const scenarios = ["event_UnlimitedDefenceThresholdChange", "event_StrongAttacker", "event_MoreEffect"] as const;
const typingPause = 250;

/** A siege to set up, and how it goes over thousands of battles, worked out again at every change. */
export function Simulator() {
  return <Named>{() => <Opened />}</Named>;
}

function Opened() {
  const { t } = useTranslation();
  const { data: setup, error } = useSWRImmutable("simulator", () => result(api.GET("/api/world/simulator")));
  const scenario = scenarios.find((key) => key === setup?.scenario);
  return (
    <div className="stack">
      <Title>{t("simulator.title")}</Title>
      <div>
        <Link href="/world">{t("simulator.back")}</Link>
        <h1>{t("simulator.title")}</h1>
        <p className="muted">{t("simulator.about")}</p>
      </div>
      {scenario && <p className="notice">{t("simulator.scenario", { effect: t(`simulator.${scenario}`) })}</p>}
      {setup ? <Trial setup={setup} /> : <Loading error={error} />}
    </div>
  );
}

function Trial({ setup }: { setup: Wire["Simulator"] }) {
  const { t } = useTranslation();
  const [plan, setPlan] = useState(setup.example);
  const [asked, setAsked] = useState(plan);
  useEffect(() => {
    const timer = setTimeout(setAsked, typingPause, plan);
    return () => clearTimeout(timer);
  }, [plan]);
  const {
    data: summary,
    error,
    isLoading,
    mutate,
  } = useSWRImmutable(["simulation", asked], () => result(api.POST("/api/world/simulator", { body: asked })), {
    keepPreviousData: true,
  });
  const stale = plan !== asked || isLoading;
  const busy = error instanceof Failure && error.reason === "simulator_busy";
  return (
    <div className="simulator" data-stale={stale || undefined}>
      <div className="simulator-verdict panel stack">
        {error ? (
          <>
            <ErrorNotice error={busy ? new Error(t("simulator.busy")) : error} />
            <button type="button" onClick={() => mutate()}>
              {t("simulator.retry")}
            </button>
          </>
        ) : summary ? (
          <Verdict summary={summary} />
        ) : (
          <Loading />
        )}
      </div>
      <PlanForm setup={setup} plan={plan} onChange={setPlan} absent={summary && !stale ? summary.absent : []} />
      {summary && !error && <Results summary={summary} />}
    </div>
  );
}
