import { useState, useSyncExternalStore } from "react";
import { useTranslation } from "react-i18next";
import { LineIcon } from "./LineIcon";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const page = document.documentElement.dataset;

function watchSystem(onChange: () => void) {
  systemIsDark.addEventListener("change", onChange);
  return () => systemIsDark.removeEventListener("change", onChange);
}

const moon = "M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5Z";
const sun =
  "M12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8M12 2v2m0 16v2M2 12h2m16 0h2M5 5l1.5 1.5m11 11L19 19M5 19l1.5-1.5m11-11L19 5";

/** Changes between light and dark. The page follows the system until this is used; theme.js restores the choice. */
export function ThemeButton() {
  const { t } = useTranslation();
  const system = useSyncExternalStore(watchSystem, () => (systemIsDark.matches ? "dark" : "light"));
  const [chosen, setChosen] = useState(page.theme);
  const other = (chosen || system) === "dark" ? "light" : "dark";

  function change() {
    page.theme = other;
    setChosen(other);
    localStorage.setItem("theme", other);
  }

  return (
    <button type="button" aria-label={t(`app.${other}`)} title={t(`app.${other}`)} onClick={change}>
      <LineIcon path={other === "dark" ? moon : sun} />
    </button>
  );
}
