import { useTranslation } from "react-i18next";
import type { Match } from "../../api/client";
import { Failure, type Wire } from "../../api/client";
import type { Move } from "../../api/move";
import { useGlossary } from "../../i18n/glossary";
import { Countdown } from "../Countdown";
import { InlineCard } from "../card/Print";
import { Sentence } from "../Value";
import { Action } from "./Action";
import { useHints } from "./hints";
import { useKeys } from "./keys";
import type { Picking } from "./picking";
import "./prompt.css";

/** The latest answer to a prompt, and how it is faring. */
export type Attempt = { move: Move; busy: boolean; error?: unknown };

type Props = {
  match: Match;
  prompt: Wire["Prompt"];
  picking: Picking;
  attempt?: Attempt;
  onMove: (move: Move) => void;
};

/** The viewer's prompt, with the controls to answer it. */
export function Prompt({ match, prompt, picking, attempt, onMove }: Props) {
  const { t } = useTranslation();
  const glossary = useGlossary();
  const hints = useHints({ sessionId: match.sessionId, actionId: prompt.actionId }, picking);
  const hintable = picking.offered.size > 0;
  useKeys(picking, hintable ? hints.next : undefined);

  // What was said of some cards goes when others are picked.
  const current = !attempt?.move.cardIds || String(attempt.move.cardIds) === String(picking.picked);
  const error = (current && attempt?.error) || hints.error;
  const failure = error instanceof Failure ? error : undefined;
  const readings = failure?.readings ?? [];
  const stuck = !hintable && prompt.actions.some(({ pick }) => pick);
  return (
    <section
      className="prompt asking"
      aria-label={t("table.yourTurn")}
      aria-busy={attempt?.busy}
      data-prompt={prompt.actionId}
    >
      <header>
        <Countdown prompt={prompt} scene={match} />
        <h2>{prompt.text ? <Sentence text={prompt.text} fields={prompt.fields} /> : t("table.yourTurn")}</h2>
        {prompt.about && <span className="fact as-badge">{glossary.text(prompt.about)}</span>}
        {prompt.race && <span className="fact as-badge">{t("table.race")}</span>}
        {stuck && <span className="aside">{t("table.noHint")}</span>}
      </header>
      <div className="actions">
        {prompt.actions.map((action) => (
          <Action key={action.name} action={action} picking={picking} onMove={onMove} />
        ))}
        {hintable && (
          <button type="button" className="lesser" aria-keyshortcuts="H" onClick={hints.next}>
            {t("table.hint")} {hints.position && <small aria-hidden>{hints.position}</small>}
          </button>
        )}
        {(picking.tapped.length > 0 || picking.picked.length > 1) && (
          <button type="button" className="lesser" aria-keyshortcuts="Escape" onClick={picking.clear}>
            {t("table.clear")}
          </button>
        )}
      </div>
      {attempt && readings.length > 0 && (
        <Readings readings={readings} onChoose={(combo) => onMove({ ...attempt.move, combo })} />
      )}
      {error instanceof Error && readings.length === 0 && (
        <p role="alert" className="refusal">
          {glossary.refusal(failure?.reason, error.message)}
        </p>
      )}
      <p className="unseen" aria-live="polite">
        {hints.position && <Picked match={match} ids={picking.picked} />}
      </p>
      {hintable && <p className="keys">{t("table.keys")}</p>}
    </section>
  );
}

function Picked({ match, ids }: { match: Match; ids: string[] }) {
  const cards = match.zones.flatMap(({ cards }) => cards).filter(({ id }) => ids.includes(id));
  return cards.map((card) => <InlineCard key={card.id} card={card} />);
}

function Readings({ readings, onChoose }: { readings: Wire["Reading"][]; onChoose: (combo: Wire["Reading"]) => void }) {
  const { t } = useTranslation();
  const glossary = useGlossary();
  return (
    <fieldset className="action readings" aria-label={t("table.playAs")}>
      <span role="alert">{t("table.playAs")}</span>
      {readings.map((reading) => {
        const { kind = "", rank = "", run = 1 } = reading;
        const words = { kind: glossary.name(kind), rank: glossary.text(rank), run };
        return (
          <button
            key={JSON.stringify(reading)}
            ref={reading === readings[0] ? focus : undefined}
            type="button"
            className="main"
            onClick={() => onChoose(reading)}
          >
            {t(run > 1 ? "table.readingRun" : "table.reading", words)}
          </button>
        );
      })}
    </fieldset>
  );
}

function focus(button: HTMLElement | null) {
  button?.focus();
}
