import { useTranslation } from "react-i18next";
import { Breakdown } from "../../camera/breakdown";
import { ErrorNotice } from "../../ui/ErrorNotice";
import { reveal } from "../../ui/reveal";

/** Says what kept a game from starting or going on, if anything did, and what to do about it. */
export function Failed({ error }: { error: unknown }) {
  const { t } = useTranslation();
  if (!(error instanceof Breakdown)) return <ErrorNotice error={error} />;
  return (
    <div ref={reveal} role="alert" className="notice bad">
      <strong>{t(`play.failure.${error.reason}`)}</strong>
      <p>{t(`play.failure.${error.reason}Help`)}</p>
    </div>
  );
}
