import { useMemo } from "react";
import { useTranslation } from "react-i18next";
import { type Flow, idOf, type Statement, useBuiltins, walk } from "../design";
import { useSay } from "../fields/useSay";
import { useStudio } from "../useStudio";
import { sentences } from "../words/flow";
import { finish, start } from "./layout";
import { fill, type Reading, read, reading, type Voice } from "./reading";
import { elseIf } from "./tree";

/** What it takes to put the open design into words. It stays the same while only statements change. */
export function useVoice(): Voice {
  const { design } = useStudio();
  const language = useTranslation().i18n.language === "zh" ? "zh" : "en";
  const builtins = useBuiltins();
  const say = useSay();
  const signatures = JSON.stringify(design.functions.map(({ name, parameters }) => ({ name, parameters })));
  return useMemo(() => {
    const byName = <Item extends { name: string }>(items: Item[]) => new Map(items.map((item) => [item.name, item]));
    const flows = byName<Flow>(JSON.parse(signatures));
    return { language, sentences: sentences[language], builtins: byName(builtins), flows, say };
  }, [language, builtins, signatures, say]);
}

/** What each node of a function shows, by id. Only the statements that an edit changed are read again. */
export function useReadings(flow: Flow, voice: Voice) {
  const { problems } = useStudio();
  const readOnce = useMemo(() => {
    const known = [new WeakMap<Statement, Reading>(), new WeakMap<Statement, Reading>()] as const;
    return (statement: Statement, otherwise: boolean) => {
      const cache = known[otherwise ? 1 : 0];
      const shown = cache.get(statement) ?? read(statement, voice, otherwise);
      cache.set(statement, shown);
      return shown;
    };
  }, [voice]);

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
      readings.set(idOf(statement), readOnce(statement, rungs.has(statement)));
    }
    for (const { at, message, warning } of problems) {
      const id = at.node ?? (at.flow === name ? start : "");
      const shown = readings.get(id);
      if (!shown || shown.problems.some((other) => other.message === message)) continue;
      readings.set(id, reading({ ...shown, problems: [...shown.problems, { message, warning }] }));
    }
    return readings;
  }, [flow, problems, voice, readOnce]);
}
