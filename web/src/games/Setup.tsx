import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Wire } from "../api/client";
import { PlayNow } from "../bots/PlayNow";
import { type Strength, StrengthSelect } from "../bots/Strength";
import { QuickMatch } from "../room/QuickMatch";
import { ErrorNotice } from "../ui/ErrorNotice";
import { type Choices, useChoices } from "./Choices";
import { NewRoom } from "./NewRoom";
import { OnPaper } from "./OnPaper";

/** A game's settings, and the ways to play with them. */
export function Setup({ game }: { game: Wire["Exhibit"] }) {
  const { t } = useTranslation();
  const { choices, fields, error } = useChoices(game);
  return (
    <>
      {fields && (
        <section className="panel fields" aria-label={t("room.settings")}>
          {fields}
        </section>
      )}
      <ErrorNotice error={error} />
      <AgainstBots choices={choices} />
      {game.listed && game.maxPlayers > 1 && (
        <section className="panel row">
          <p className="grow muted">{t("games.quickMatchHint")}</p>
          <QuickMatch gameId={game.id} />
        </section>
      )}
      <NewRoom choices={choices} />
      <OnPaper choices={choices} />
    </>
  );
}

function AgainstBots({ choices }: { choices: Choices }) {
  const { t } = useTranslation();
  const [strength, setStrength] = useState<Strength>("medium");
  const alone = choices.playerCount === 1;
  return (
    <section className="panel stack">
      <h2>{t(alone ? "bots.alone" : "bots.against")}</h2>
      <div className="fields">
        {!alone && <StrengthSelect value={strength} onChange={setStrength} />}
        <PlayNow setup={{ ...choices, strength }} />
      </div>
    </section>
  );
}
