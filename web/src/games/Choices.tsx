import { useState } from "react";
import { useTranslation } from "react-i18next";
import useSWRImmutable from "swr/immutable";
import { useSearchParams } from "wouter";
import { api, result, type Wire } from "../api/client";
import { useGlossary } from "../i18n/glossary";
import { OptionSelect, PlayerCountSelect, playerCounts } from "./SetupSelects";

/** What a match of a game is to be like, whoever it is against. */
export type Choices = { ruleId: string; playerCount: number; options: Record<string, string> };

/** The query of a link that takes choices to another page with `useChoices`, as in `players=2&option.DICE=True`. */
export function searchOf({ playerCount, options }: Choices) {
  const pairs = Object.entries(options).map(([name, value]) => [`option.${name}`, value]);
  return new URLSearchParams([["players", String(playerCount)], ...pairs]);
}

/**
 * A game's settings, with the fields that change them if it has any. They start as the page's address says. The options'
 * values can depend on the number of players, so the choices are `ready` only once those have come.
 */
export function useChoices(game: Wire["Exhibit"]) {
  const { t } = useTranslation();
  const glossary = useGlossary(game);
  const [search] = useSearchParams();
  const counts = playerCounts(game);
  const [playerCount, setPlayerCount] = useState(
    counts.find((count) => String(count) === search.get("players")) ?? game.playerCount,
  );
  const [chosen, setChosen] = useState<ReadonlyMap<string, string>>(new Map());
  const query = { ruleId: game.id, playerCount };
  const {
    data: options = [],
    error,
    isLoading,
  } = useSWRImmutable(
    ["setup", query, game.version],
    () => result(api.GET("/api/rules/setup", { params: { query } })),
    {
      keepPreviousData: true,
    },
  );
  const valueFor = ({ name, values }: Wire["RuleOption"]) =>
    values.find((value) => value === (chosen.get(name) ?? search.get(`option.${name}`)));
  const values = options.map((option) => [option.name, valueFor(option)]).filter(([, value]) => value !== undefined);
  const choices: Choices = { ...query, options: Object.fromEntries(values) };

  const fields = (counts.length > 1 || options.length > 0) && (
    <>
      <PlayerCountSelect label={t("games.playerCount")} counts={counts} value={playerCount} onChange={setPlayerCount} />
      {options.map((option) => (
        <OptionSelect
          key={option.name}
          option={option}
          glossary={glossary}
          value={valueFor(option) ?? option.default}
          onChange={(value) => setChosen(new Map(chosen).set(option.name, value))}
        />
      ))}
    </>
  );
  return { choices, fields, error, ready: !isLoading && !error };
}
