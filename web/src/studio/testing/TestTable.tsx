import { useTranslation } from "react-i18next";
import { GameTexts } from "../../i18n/glossary";
import { Log } from "../../table/history/Log";
import { ErrorNotice } from "../../ui/ErrorNotice";
import { Loading } from "../../ui/Loading";
import { Section } from "./Section";
import { useSetup, useTexts } from "./setup";
import { Cloth, sceneOf } from "./table/Cloth";
import { Controls, Shortcuts } from "./table/Controls";
import { FixDeal } from "./table/FixDeal";
import { Notices } from "./table/Notices";
import { ScenarioFiles } from "./table/ScenarioFiles";
import { Seats } from "./table/Seats";
import { Secrets } from "./table/Secrets";
import { useScenarios } from "./table/scenarios";
import { useTable } from "./table/useTable";
import "./testing.css";
import "./table/table.css";

/** Plays the open draft beside its editor, with nothing hidden from its author unless they wish. */
export function TestTable() {
  const { t } = useTranslation();
  const table = useTable();
  const scenarios = useScenarios(table);
  const setup = useSetup(table.session.run);
  const { shown } = table;
  return (
    <GameTexts value={useTexts(setup)}>
      <div className="testing test-table" aria-busy={table.busy}>
        {shown && <Controls table={table} shown={shown} />}
        <Notices table={table} />
        <ErrorNotice error={scenarios.error} />
        {scenarios.departure && !shown?.fault && (
          <p role="status" className="notice warning">
            {t("testing.departs")} <bdi>{scenarios.departure}</bdi>
          </p>
        )}
        {!shown && !table.error && <Loading />}
        {shown && (
          <>
            <Cloth table={table} shown={shown} />
            <Shortcuts table={table} shown={shown} />
            <div>
              <Section title={t("testing.seats")}>
                <Seats table={table} shown={shown} setup={setup} />
              </Section>
              <Section title={t("testing.fixDeal")}>
                {setup && <FixDeal table={table} shown={shown} setup={setup} />}
              </Section>
              <Section title={t("testing.state")}>
                {shown.secrets ? (
                  <Secrets secrets={shown.secrets} players={shown.snapshot.players} />
                ) : (
                  <p className="muted">{t("testing.secretsOff")}</p>
                )}
              </Section>
              <Section key={String(Boolean(shown.fault))} title={t("table.log")} open={Boolean(shown.fault)}>
                <Log scene={{ ...sceneOf(table, shown), recent: shown.steps }} />
              </Section>
              <Section title={t("testing.scenarios")}>
                <ScenarioFiles scenarios={scenarios} />
              </Section>
            </div>
          </>
        )}
      </div>
    </GameTexts>
  );
}
