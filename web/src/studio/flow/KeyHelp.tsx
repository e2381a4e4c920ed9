import { useTranslation } from "react-i18next";
import { Dialog } from "../../ui/Dialog";

const mod = navigator.platform.startsWith("Mac") ? "⌘" : "Ctrl+";

const keys = [
  ["↑ ↓", "walk"],
  ["Shift+↑ ↓", "extend"],
  ["← →", "slots"],
  [`A, ${mod}K`, "add"],
  ["Enter, Esc", "edit"],
  ["Alt+↑ ↓", "move"],
  [`${mod}C X V D`, "copy"],
  ["Delete", "delete"],
  ["I, L", "wrap"],
  ["O", "open"],
] as const;

export function KeyHelp({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation();
  return (
    <Dialog title={t("flow.keys")} onClose={onClose}>
      <dl className="flow-keys">
        {keys.map(([chord, does]) => (
          <div key={does}>
            <dt>
              <kbd>{chord}</kbd>
            </dt>
            <dd>{t(`flow.key_${does}`)}</dd>
          </div>
        ))}
      </dl>
      <p className="muted">{t("flow.mouse")}</p>
    </Dialog>
  );
}
