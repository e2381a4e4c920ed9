import { useTranslation } from "react-i18next";
import { Failure, type Wire } from "../api/client";
import { useGlossary } from "../i18n/glossary";
import { reveal } from "./reveal";

/** Says why something failed, if it did: in the reader's language where we know the reason, else as the server put it. */
export function ErrorNotice({ error }: { error: unknown }) {
  const { t } = useTranslation();
  const glossary = useGlossary();
  if (!(error instanceof Error)) return null;
  const failure = error instanceof Failure ? error : undefined;
  return (
    <div ref={reveal} role="alert" className="notice bad">
      {failure?.problems.length ? (
        <>
          <p>{t("publish.refused", { count: failure.problems.length })}</p>
          <Problems problems={failure.problems} />
        </>
      ) : failure?.reason === "banned" ? (
        // The lines after the first are the administrator's own words.
        <p className="typed">{failure.message.replace(/^.*/, t("account.banned"))}</p>
      ) : (
        glossary.refusal(failure?.reason, error.message)
      )}
    </div>
  );
}

/** Lists what is wrong with a rule file, each with its place. */
function Problems({ problems }: { problems: Wire["Problem"][] }) {
  const { t } = useTranslation();
  function place({ line, column, flow, node }: Wire["Place"]) {
    if (node) return t("publish.node", { flow, node });
    return line ? t("publish.line", { line, column }) : flow;
  }
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <ol className="problems" tabIndex={0}>
      {problems.map(({ at, message }) => (
        <li key={place(at) + message}>
          <code>{place(at)}</code>
          {message}
        </li>
      ))}
    </ol>
  );
}
