import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import { DeadEnd } from "../ui/DeadEnd";
import { Loading } from "../ui/Loading";
import type { Twin } from "./useTwin";
import { useSay } from "./wording";

/** Stands in for a twin that cannot be shown: yet, or at all. */
export function Opening({ twin, error }: { twin: Twin; error: unknown }) {
  const { t } = useTranslation();
  const say = useSay();
  if (twin.fatal) {
    return (
      <DeadEnd title={t("twin.cannotOpen")}>
        <p>{say(twin.fatal)}</p>
        <Link href="/twin">{t("twin.sessions")}</Link>
      </DeadEnd>
    );
  }
  if (twin.link !== "offline") return <Loading error={twin.error ?? error} />;
  return (
    <p role="status" className="notice warning">
      {t("twin.offline")}
    </p>
  );
}
