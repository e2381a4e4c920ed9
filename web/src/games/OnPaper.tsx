import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import "../print/words";
import { type Choices, searchOf } from "./Choices";

/** Leads to a game's print page. */
export function OnPaper({ choices }: { choices: Choices }) {
  const { t } = useTranslation();
  return (
    <section className="panel stack">
      <h2>{t("print.onPaper")}</h2>
      <p className="muted">{t("print.pitch")}</p>
      <div className="fields">
        <Link href={`/print/${choices.ruleId}?${searchOf(choices)}`} className="button">
          {t("print.link")}
        </Link>
      </div>
    </section>
  );
}
