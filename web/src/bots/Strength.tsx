import { useTranslation } from "react-i18next";
import type { Wire } from "../api/client";
import { Select } from "../ui/Field";
import "./bots.css";

export type Strength = NonNullable<Wire["Player"]["bot"]>;

export const strengths: Strength[] = ["easy", "medium", "hard"];

type Props = { value: Strength; onChange: (strength: Strength) => void };

export function StrengthSelect({ value, onChange }: Props) {
  const { t } = useTranslation();
  return (
    <Select label={t("bots.strength")} value={value} onChange={(event) => onChange(event.target.value as Strength)}>
      {strengths.map((strength) => (
        <option key={strength} value={strength}>
          {t(`bots.${strength}`)}
        </option>
      ))}
    </Select>
  );
}

/** Marks a bot, and says how strong it is. */
export function BotBadge({ strength }: { strength: Strength }) {
  const { t } = useTranslation();
  return (
    <span className="badge">
      <BotIcon /> {t(`bots.${strength}`)}
    </span>
  );
}

export function BotIcon() {
  const { t } = useTranslation();
  return (
    <svg role="img" className="bot-icon" viewBox="0 0 16 16" aria-label={t("bots.bot")}>
      <path d="M7 1h2v3h3a2 2 0 0 1 2 2v1h2v4h-2v1a2 2 0 0 1-2 2H4a2 2 0 0 1-2-2v-1H0V7h2V6a2 2 0 0 1 2-2h3zM4.5 7v3h2V7zm5 0v3h2V7z" />
    </svg>
  );
}
