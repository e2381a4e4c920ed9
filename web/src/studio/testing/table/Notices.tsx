import { useTranslation } from "react-i18next";
import { Failure } from "../../../api/client";
import { useGlossary } from "../../../i18n/glossary";
import { ErrorNotice } from "../../../ui/ErrorNotice";
import { PlaceButton } from "../PlaceButton";
import { atEnd, upTo } from "./session";
import type { Table } from "./useTable";

/** Says why the table cannot go on, or how it took the latest edit. */
export function Notices({ table }: { table: Table }) {
  const { t } = useTranslation();
  const glossary = useGlossary();
  const { shown, error, position, session, go } = table;
  if (error instanceof Failure && error.problems.length > 0) {
    return (
      <p role="status" className="notice warning">
        {t("testing.mistakes")} <PlaceButton at={error.problems[0]?.at ?? {}} />
      </p>
    );
  }
  if (error) {
    return (
      <div className="row">
        <ErrorNotice error={error} />
        <button type="button" onClick={() => go({})}>
          {t("testing.retry")}
        </button>
      </div>
    );
  }
  if (!shown) return null;
  const { fault, refused, at, replayed } = shown;
  if (fault) {
    return (
      <p role="alert" className="notice bad">
        <b>{position > 0 ? t("testing.fault", { position }) : t("testing.faultAtStart")}</b> <bdi>{fault}</bdi>{" "}
        {at && <PlaceButton at={at} />}
      </p>
    );
  }
  if (refused) {
    return (
      <p role="status" className="notice warning">
        {t("testing.refused", { next: position + 1 })} <bdi>{glossary.refusal(refused.reason, refused.message)}</bdi>{" "}
        <button type="button" className="place-link" onClick={() => go(atEnd(upTo(session.run, position)))}>
          {t("testing.dropRest")}
        </button>
      </p>
    );
  }
  if (shown.snapshot.ending && position === 0) {
    return (
      <p role="status" className="notice">
        {t("testing.nobodyAsked")}
      </p>
    );
  }
  return replayed ? (
    <p role="status" className="notice">
      {t("testing.replayed", { count: position })}
    </p>
  ) : null;
}
