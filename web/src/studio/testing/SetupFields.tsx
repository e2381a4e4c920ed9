import { useTranslation } from "react-i18next";
import type { Wire } from "../../api/client";
import { OptionSelect, PlayerCountSelect, playerCounts } from "../../games/SetupSelects";
import { useGlossary } from "../../i18n/glossary";
import { type Chosen, valueIn } from "./setup";

type Props = { setup: Wire["TestSetup"]; chosen: Chosen; onChange: (chosen: Chosen) => void };

/** The number of players and the game's options, as far as the rules leave a choice. */
export function SetupFields({ setup, chosen, onChange }: Props) {
  const { t } = useTranslation();
  const glossary = useGlossary();
  const counts = playerCounts(setup);
  const { playerCount, options } = chosen;
  return (
    <>
      <PlayerCountSelect
        label={t("testing.players")}
        counts={counts}
        value={counts.find((count) => count === playerCount) ?? setup.playerCount}
        onChange={(playerCount) => onChange({ options, playerCount })}
      />
      {setup.options.map((option) => (
        <OptionSelect
          key={option.name}
          option={option}
          glossary={glossary}
          value={valueIn(chosen, option)}
          onChange={(value) => onChange({ playerCount, options: { ...options, [option.name]: value } })}
        />
      ))}
    </>
  );
}
