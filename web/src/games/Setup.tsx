import { useState } from "react";
import { useTranslation } from "react-i18next";
import useSWRImmutable from "swr/immutable";
import { api, result, type Wire } from "../api/client";
import { PlayNow } from "../bots/PlayNow";
import { type Strength, StrengthSelect } from "../bots/Strength";
import { useGlossary } from "../i18n/glossary";
import { QuickMatch } from "../room/QuickMatch";
import { ErrorNotice } from "../ui/ErrorNotice";
import { Select } from "../ui/Field";
import { NewRoom } from "./NewRoom";

/** What a match of a game is to be like, whoever it is against. */
export type Choices = { ruleId: string; playerCount: number; options: Record<string, string> };

/** A game's settings, and the two ways to play with them. The options' values can depend on the number of players. */
export function Setup({ game }: { game: Wire["Exhibit"] }) {
  const { t } = useTranslation();
  const glossary = useGlossary(game);
  const counts = Array.from({ length: game.maxPlayers - game.minPlayers + 1 }, (_, i) => game.minPlayers + i);
  const [playerCount, setPlayerCount] = useState(game.playerCount);
  const [chosen, setChosen] = useState<ReadonlyMap<string, string>>(new Map());
  const query = { ruleId: game.id, playerCount };
  const { data: options = [], error } = useSWRImmutable(
    ["setup", query, game.version],
    () => result(api.GET("/api/rules/setup", { params: { query } })),
    { keepPreviousData: true },
  );
  const valueFor = ({ name, values }: Wire["RuleOption"]) => values.find((value) => value === chosen.get(name));
  const values = options.map((option) => [option.name, valueFor(option)]).filter(([, value]) => value !== undefined);
  const choices = { ...query, options: Object.fromEntries(values) };

  return (
    <>
      {(counts.length > 1 || options.length > 0) && (
        <section className="panel fields" aria-label={t("room.settings")}>
          {counts.length > 1 && (
            <Select
              label={t("games.playerCount")}
              value={playerCount}
              onChange={(event) => setPlayerCount(Number(event.target.value))}
            >
              {counts.map((count) => (
                <option key={count}>{count}</option>
              ))}
            </Select>
          )}
          {options.map((option) => (
            <Select
              key={option.name}
              label={glossary.text(option.label)}
              value={valueFor(option) ?? option.default}
              onChange={(event) => setChosen(new Map(chosen).set(option.name, event.target.value))}
            >
              {option.values.map((value) => (
                <option key={value} value={value}>
                  {glossary.setting(value)}
                </option>
              ))}
            </Select>
          ))}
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
