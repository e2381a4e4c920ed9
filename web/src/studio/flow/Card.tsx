import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Icon } from "../Icon";
import type { Phrase, Reading } from "./reading";
import "./card.css";

type Props = { reading: Reading; onOpen?: (flow: string) => void };

/** The face of a node. Its size must follow from its reading alone, as that is what is measured. */
export function Card({ reading: { tone, sentence, details, note, calls, problems }, onOpen }: Props) {
  const { t } = useTranslation();
  const trouble = problems.length === 0 ? undefined : problems.every(({ warning }) => warning) ? "warning" : "error";
  const link = (name: string) => (
    <button
      key={name}
      type="button"
      className="flow-link"
      tabIndex={-1}
      aria-label={t("flow.open", { name })}
      onClick={(event) => {
        event.stopPropagation();
        onOpen?.(name);
      }}
    >
      <bdi>{name}</bdi> ›
    </button>
  );
  return (
    <div className="flow-card" data-tone={tone} data-trouble={trouble}>
      <span className="flow-mark">
        <Icon name={tone} />
      </span>
      <div>
        <p className="flow-sentence">
          <Words phrase={sentence} link={link} />
        </p>
        {details.length > 0 && (
          <ul className="flow-details">
            {details.map((detail, index) => (
              <li key={index}>
                <Words phrase={detail} />
              </li>
            ))}
          </ul>
        )}
        {note && (
          <p className="flow-note" dir="auto">
            {note}
          </p>
        )}
        {problems.map(({ message, warning }) => (
          <p key={message} className="flow-problem" data-warning={warning || undefined}>
            {message}
          </p>
        ))}
        {calls.length > 0 && <p className="flow-calls">{calls.map(link)}</p>}
      </div>
    </div>
  );
}

export function Words({ phrase, link }: { phrase: Phrase; link?: (flow: string) => ReactNode }) {
  return phrase.map((piece, index) => {
    if (typeof piece === "string") return piece;
    return piece.opens && link ? link(piece.opens) : <bdi key={index}>{piece.value}</bdi>;
  });
}
