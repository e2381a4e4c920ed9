import { useTranslation } from "react-i18next";
import type { Wire } from "../../api/client";
import { useGlossary } from "../../i18n/glossary";
import { Select } from "../../ui/Field";
import { type Chosen, valueIn } from "./setup";

type Props = { setup: Wire["TestSetup"]; chosen: Chosen; onChange: (chosen: Chosen) => void };

/** The number of players and the game's options, as far as the rules leave a choice. */
export function SetupFields({ setup, chosen, onChange }: Props) {
  const { t } = useTranslation();
  const glossary = useGlossary();
  const { minPlayers, maxPlayers } = setup;
  const counts = Array.from({ length: maxPlayers - minPlayers + 1 }, (_, i) => minPlayers + i);
  const { playerCount, options } = chosen;
  return (
    <>
      {counts.length > 1 && (
        <Select
          label={t("testing.players")}
          value={counts.find((count) => count === playerCount) ?? setup.playerCount}
          onChange={({ target }) => onChange({ options, playerCount: Number(target.value) })}
        >
          {counts.map((count) => (
            <option key={count}>{count}</option>
          ))}
        </Select>
      )}
      {setup.options.map((option) => (
        <Select
          key={option.name}
          label={glossary.text(option.label)}
          value={valueIn(chosen, option)}
          onChange={({ target }) => onChange({ playerCount, options: { ...options, [option.name]: target.value } })}
        >
          {option.values.map((value) => (
            <option key={value} value={value}>
              {glossary.setting(value)}
            </option>
          ))}
        </Select>
      ))}
    </>
  );
}
