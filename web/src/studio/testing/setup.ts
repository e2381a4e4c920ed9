import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { api, result, type Wire } from "../../api/client";
import { useStudio } from "../useStudio";

/** The number of players and the options that were chosen. The rules' own stand in for the rest. */
export type Chosen = Pick<Wire["Run"], "playerCount" | "options">;

const typingPause = 500;

/** The draft's rules, once their author has paused. */
export function useSettledSource() {
  const { source } = useStudio();
  const [settled, settle] = useState(source);
  useEffect(() => {
    const timer = setTimeout(() => settle(source), typingPause);
    return () => clearTimeout(timer);
  }, [source]);
  return settled;
}

/** What the rules offer in a setup, as of the last time that they had no mistakes. */
export function useSetup({ playerCount, options }: Chosen) {
  const { draftId: id, saved } = useStudio();
  const source = useSettledSource();
  const [setup, setSetup] = useState<Wire["TestSetup"]>();
  useEffect(() => {
    const asking = new AbortController();
    const request = { params: { path: { id } }, body: { playerCount, options }, signal: asking.signal };
    saved()
      .then(() => result(api.POST("/api/rules/drafts/{id}/test/setup", request)))
      // A step or a playtest fails in the same way, and says why.
      .then(setSetup, () => {});
    return () => asking.abort();
  }, [id, saved, source, playerCount, options]);
  return setup;
}

/** The value that an option has: the chosen one, if the rules still offer it. */
export function valueIn({ options }: Chosen, option: Wire["RuleOption"]) {
  return option.values.find((value) => value === options?.[option.name]) ?? option.default;
}

const untranslated = {};

/** The game's own texts in the reader's language. */
export function useTexts(setup: Wire["TestSetup"] | undefined) {
  const { i18n } = useTranslation();
  return setup?.translations[i18n.language] ?? untranslated;
}
