import { useId, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import useSWRImmutable from "swr/immutable";
import { useLocation } from "wouter";
import { useUser } from "../account/user";
import { api, result, type Wire } from "../api/client";
import { Cover } from "../games/Cover";
import { useDrafts } from "../games/games";
import { useGlossary } from "../i18n/glossary";
import { ErrorNotice } from "../ui/ErrorNotice";
import { Loading } from "../ui/Loading";
import { Title } from "../ui/Title";
import { useTask } from "../ui/useTask";
import { DraftList } from "./DraftList";
import { startEmpty, startFromFile, startFromTemplate } from "./draft/start";
import { ForkChoice } from "./Fork";
import { Icon } from "./Icon";
import { RuleFileInput } from "./RuleFileInput";
import "./studioPage.css";
import "./words";

/** The user's drafts, and the ways to start another. A stranger becomes a guest by taking one of those. */
export function StudioPage() {
  const { t } = useTranslation();
  const [, navigate] = useLocation();
  const { data: user, error: userError } = useUser();
  const { data: drafts, error, mutate } = useDrafts();
  const task = useTask();
  const file = useRef<HTMLInputElement>(null);
  const [forking, setForking] = useState(false);
  // The drafts go above the templates, which must not move from under the pointer.
  const settled = user === null || drafts || error || userError || task.busy;
  const start = (make: () => Promise<Wire["Draft"]>) => task.run(async () => navigate(`/studio/${(await make()).id}`));
  return (
    <div className="stack studio-home">
      <Title>{t("app.studio")}</Title>
      <div className="row spread">
        <hgroup>
          <h1>{t("app.studio")}</h1>
          <p className="muted">{t("studio.pitch")}</p>
        </hgroup>
        <div className="row studio-starts">
          <button type="button" className="primary" disabled={task.busy} onClick={() => start(startEmpty)}>
            <Icon name="add" />
            {t("studio.startEmpty")}
          </button>
          <button type="button" disabled={task.busy} onClick={() => setForking(true)}>
            <Icon name="fork" />
            {t("studio.startFork")}
          </button>
          <button type="button" disabled={task.busy} onClick={() => file.current?.click()}>
            <Icon name="import" />
            {t("studio.startImport")}
          </button>
          <RuleFileInput ref={file} hidden onChosen={(file) => start(() => startFromFile(file))} />
        </div>
      </div>
      <ErrorNotice error={task.error ?? error} />
      {drafts && drafts.length > 0 && <DraftList drafts={drafts} onChanged={() => mutate()} />}
      {settled && (
        <Templates busy={task.busy} onChoose={(template, name) => start(() => startFromTemplate(template, name))} />
      )}
      {forking && <ForkChoice onClose={() => setForking(false)} />}
    </div>
  );
}

type Choosing = { busy: boolean; onChoose: (template: Wire["Template"], name: string) => void };

function Templates(choosing: Choosing) {
  const { t, i18n } = useTranslation();
  const heading = useId();
  const { data: templates, error } = useSWRImmutable(
    ["templates", i18n.language],
    ([, language]) => result(api.GET("/api/rules/templates", { params: { query: { language } } })),
    { keepPreviousData: true },
  );
  return (
    <section className="stack" aria-labelledby={heading}>
      <hgroup>
        <h2 id={heading}>{t("studio.templates")}</h2>
        <p className="muted">{t("studio.templatesHint")}</p>
      </hgroup>
      {!templates && <Loading error={error} />}
      <ul className="templates">
        {templates?.map((template) => (
          <Template key={template.id} template={template} {...choosing} />
        ))}
      </ul>
    </section>
  );
}

function Template({ template, busy, onChoose }: Choosing & { template: Wire["Template"] }) {
  const glossary = useGlossary(template);
  const name = glossary.text(template.name);
  return (
    <li>
      <Cover game={template} />
      <button type="button" disabled={busy} onClick={() => onChoose(template, name)}>
        {name}
      </button>
      <p className="muted">
        {glossary.text(template.description)} {template.lesson}
      </p>
    </li>
  );
}
