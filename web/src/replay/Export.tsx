import { useState } from "react";
import { createPortal } from "react-dom";
import { useTranslation } from "react-i18next";
import useSWRImmutable from "swr/immutable";
import { api, result } from "../api/client";
import { Dialog } from "../ui/Dialog";
import { Loading } from "../ui/Loading";

/** Offers a finished match as a scenario file, with the command that runs it. */
export function Export({ id }: { id: string }) {
  const { t } = useTranslation();
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" onClick={() => setOpen(true)}>
        {t("replay.export")}
      </button>
      {open &&
        // The button may be in a menu that has folded away.
        createPortal(
          <Dialog title={t("replay.exportTitle")} onClose={() => setOpen(false)}>
            <p>{t("replay.exportAbout")}</p>
            <ScenarioFile id={id} />
          </Dialog>,
          document.body,
        )}
    </>
  );
}

function ScenarioFile({ id }: { id: string }) {
  const { t } = useTranslation();
  const { data: file, error } = useSWRImmutable(["scenario", id], () =>
    result(api.GET("/api/replays/{id}/scenario", { params: { path: { id } } })),
  );
  if (!file) return <Loading error={error} />;
  return (
    <>
      <button type="button" className="primary" onClick={() => download(file.fileName, file.content)}>
        {t("replay.download", { file: file.fileName })}
      </button>
      <p>{t("replay.run")}</p>
      <code className="scenario-command">{file.command}</code>
      {!file.bundled && <p className="muted">{t("replay.ownRules")}</p>}
    </>
  );
}

function download(name: string, text: string) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/jsonl" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
