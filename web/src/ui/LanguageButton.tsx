import { useTranslation } from "react-i18next";
import { switchLanguage } from "../i18n";

/** Offers the other language, in that language. */
export function LanguageButton() {
  const { t, i18n } = useTranslation();
  return (
    <button type="button" lang={i18n.language === "zh" ? "en" : "zh-Hans"} onClick={switchLanguage}>
      {t("app.otherLanguage")}
    </button>
  );
}
