import { useTranslation } from "react-i18next";
import { Dialog } from "../ui/Dialog";
import { Difference } from "./Difference";
import type { Session } from "./draft/session";
import type { Stored } from "./draft/work";
import { useStudio } from "./useStudio";

/** Asks which of two versions of the draft to go on with. It must be answered, and neither answer loses work. */
export function Conflict({ session, theirs }: { session: Session; theirs: Stored }) {
  const { t } = useTranslation();
  const { source } = useStudio();
  return (
    <Dialog title={t("studio.conflict")} wide>
      {/* The dialog may come in the midst of typing, and a space must not answer it. */}
      <p tabIndex={-1} className="conflict-hint">
        {t("studio.conflictHint")}
      </p>
      <Difference
        first={{ label: t("studio.onlyMine"), source }}
        second={{ label: t("studio.onlyTheirs"), source: theirs.work.source }}
      />
      <div className="fields">
        <button type="button" className="primary" onClick={() => session.resolve(theirs, "mine")}>
          {t("studio.keepMine")}
        </button>
        <button type="button" onClick={() => session.resolve(theirs, "theirs")}>
          {t("studio.keepTheirs")}
        </button>
      </div>
    </Dialog>
  );
}
