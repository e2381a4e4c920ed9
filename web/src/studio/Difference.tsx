import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { Loading } from "../ui/Loading";
import { difference } from "./draft/difference";
import { textOf } from "./draft/start";
import type { Work } from "./draft/work";

type Side = { label: string; source: Work["source"] };

const mostLines = 200;

/** What each of two versions has that the other has not, as rule text. */
export function Difference({ first, second }: { first: Side; second: Side }) {
  const { t } = useTranslation();
  const [lines, setLines] = useState<string[][]>();
  useEffect(() => {
    let wanted = true;
    readable([first.source, second.source]).then(([a = "", b = ""]) => wanted && setLines(difference(a, b)));
    return () => {
      wanted = false;
    };
  }, [first.source, second.source]);

  if (!lines) return <Loading />;
  if (lines.flat().length === 0) return <p className="muted">{t("studio.noDifference")}</p>;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section className="difference" aria-label={t("studio.differences")} tabIndex={0}>
      {[first, second].map(
        ({ label }, side) =>
          lines[side]?.length !== 0 && (
            <figure key={label} data-side={side} aria-label={label}>
              <figcaption>{label}</figcaption>
              <pre>{abridged(lines[side] ?? [])}</pre>
            </figure>
          ),
      )}
    </section>
  );
}

/** An unfinished graph may have no rule text, and then both sides are compared as they are stored. */
async function readable(sources: Work["source"][]) {
  try {
    return await Promise.all(sources.map((source) => (typeof source === "string" ? source : textOf(source))));
  } catch {
    const unplaced = (key: string, value: unknown) => (key === "at" ? undefined : value);
    return sources.map((source) => (typeof source === "string" ? source : JSON.stringify(source, unplaced, 1)));
  }
}

function abridged(lines: string[]) {
  return lines.slice(0, mostLines).join("\n") + (lines.length > mostLines ? "\n…" : "");
}
