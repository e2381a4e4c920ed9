import { useState } from "react";
import { useTranslation } from "react-i18next";
import useSWR from "swr";
import useSWRImmutable from "swr/immutable";
import { api, result, type Wire } from "../api/client";
import { Dialog } from "../ui/Dialog";
import { Loading } from "../ui/Loading";
import { TaskButton } from "../ui/TaskButton";
import { Difference } from "./Difference";
import { at, fetchFile } from "./draft/server";
import type { Session } from "./draft/session";
import { named, sourceOf } from "./draft/work";
import { exactly } from "./when";

type Props = { session: Session; onClose: () => void };

/** The draft's earlier states, each with what restoring it would change. */
export function Revisions({ session, onClose }: Props) {
  const { t } = useTranslation();
  const { id } = session;
  const [opened] = useState(Date.now);
  const { data: revisions, error } = useSWR(["revisions", id, opened], async () => {
    await session.saved();
    return result(api.GET("/api/rules/drafts/{id}/revisions", at(id)));
  });
  const [chosen, setChosen] = useState<number>();
  const shown = chosen ?? revisions?.[1]?.revision;

  function label({ revision, milestone }: Wire["Revision"], index: number) {
    if (index === 0) return t("studio.current");
    return milestone ? t(`studio.milestone_${milestone}`) : revision === 1 && t("studio.oldest");
  }

  return (
    <Dialog title={t("studio.revisions")} onClose={onClose} wide>
      <p className="muted">{t("studio.revisionsHint")}</p>
      {revisions ? (
        <div className="revisions">
          <fieldset>
            <legend className="unseen">{t("studio.revisions")}</legend>
            {revisions.map((each, index) => (
              <label key={each.revision}>
                <input
                  type="radio"
                  name="revision"
                  disabled={index === 0}
                  checked={each.revision === shown}
                  onChange={() => setChosen(each.revision)}
                />
                <time>{exactly(each.savedAt)}</time>{" "}
                {label(each, index) && <span className="badge">{label(each, index)}</span>}
              </label>
            ))}
          </fieldset>
          {shown && <Restore key={shown} session={session} revision={shown} onClose={onClose} />}
        </div>
      ) : (
        <Loading error={error} />
      )}
    </Dialog>
  );
}

function Restore({ session, revision, onClose }: Props & { revision: number }) {
  const { t } = useTranslation();
  const { name, source: present } = session.read().history.present;
  const { data: earlier, error } = useSWRImmutable(["revision", session.id, revision, name], async () =>
    named({ source: await sourceOf(await fetchFile(session.id, revision)) }, name),
  );
  if (!earlier) return <Loading error={error} />;
  return (
    <div className="revision">
      <Difference
        first={{ label: t("studio.comesBack"), source: earlier.source }}
        second={{ label: t("studio.goesAway"), source: present }}
      />
      <TaskButton className="primary" onClick={() => session.replace(earlier.source, "restore").then(onClose)}>
        {t("studio.restore")}
      </TaskButton>
    </div>
  );
}
