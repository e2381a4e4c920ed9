import { useMemo } from "react";
import { useTranslation } from "react-i18next";
import { type Flow, idOf, type Statement, useBuiltins, walk } from "../design";
import { sortOf } from "../fields/scope";
import { parse } from "../fields/syntax";
import { useSay } from "../fields/useSay";
import { useScopes } from "../fields/useScope";
import { useStudio } from "../useStudio";
import { sentences } from "../words/flow";
import { finish, start } from "./layout";
import { read, type Voice } from "./read";
import { fill, type Reading, reading } from "./reading";
import { elseIf } from "./tree";

/** What it takes to put the open design into words. */
export function useVoice(): Voice {
  const { design, check } = useStudio();
  const language = useTranslation().i18n.language === "zh" ? "zh" : "en";
  const builtins = useBuiltins();
  const say = useSay();
  const scopeAt = useScopes();
  const signatures = JSON.stringify(design.functions.map(({ name, parameters, note }) => ({ name, parameters, note })));
  return useMemo(() => {
    const byName = <Item extends { name: string }>(items: Item[]) => new Map(items.map((item) => [item.name, item]));
    const flows = byName<Flow>(JSON.parse(signatures));
    const isPlayer: Voice["isPlayer"] = (code, at) => sortOf(parse(code), scopeAt(at))?.kind === "player";
    const key = JSON.stringify([
      language,
      builtins.length,
      signatures,
      design.zones,
      check?.globals,
      check?.locals,
      check?.types,
    ]);
    return { key, language, sentences: sentences[language], builtins: byName(builtins), flows, say, isPlayer };
  }, [language, builtins, signatures, say, scopeAt, design.zones, check]);
}

/** What each node of a function shows, by id. Only the statements that an edit or a check bears on are read again. */
export function useReadings(flow: Flow, voice: Voice) {
  const { problems, check } = useStudio();
  const known = useMemo(() => new WeakMap<Statement, { context: string; shown: Reading }>(), [voice.key]);
  const scopes = useMemo(() => new Map(check?.scopes.map(({ at, before }) => [at.node, `${before}`])), [check]);

  return useMemo(() => {
    const { sentences: words } = voice;
    const { name, parameters = [], note } = flow;
    const main = name === "main";
    const opening = main ? words.begin : parameters.length > 0 ? words.defineWith : words.define;
    const readings = new Map([
      [
        start,
        reading({ tone: "start", sentence: fill(opening, { name, values: parameters.join(words.comma) }), note }),
      ],
      [finish, reading({ tone: "stop", sentence: [main ? words.end : words.done] })],
    ]);
    const rungs = new Set<Statement | undefined>();
    for (const statement of walk(flow.body)) {
      rungs.add(elseIf(statement));
      const context = `${rungs.has(statement)} ${scopes.get(idOf(statement))}`;
      const last = known.get(statement);
      const shown = last?.context === context ? last.shown : read(statement, voice, rungs.has(statement));
      known.set(statement, { context, shown });
      readings.set(idOf(statement), shown);
    }
    for (const { at, message, warning } of problems) {
      const id = at.node ?? (at.flow === name ? start : "");
      const shown = readings.get(id);
      if (!shown || shown.problems.some((other) => other.message === message)) continue;
      readings.set(id, reading({ ...shown, problems: [...shown.problems, { message, warning }] }));
    }
    return readings;
  }, [flow, problems, voice, known, scopes]);
}
