import { type CSSProperties, use } from "react";
import { serverUrl, type Wire } from "../../api/client";
import { useGlossary } from "../../i18n/glossary";
import { Art } from "./art";
import { faceOf, hueOf } from "./face";
import { SuitSign } from "./Pip";
import { Standard } from "./Standard";
import "./card.css";

/** A card's face in the reader's language, with the attributes of the element that it is printed on. */
export function usePrint(card: Wire["Face"]) {
  const glossary = useGlossary();
  const face = faceOf(card);
  const [rank, title, text] = [glossary.text(face.rank), glossary.text(face.title), glossary.text(face.text)];
  const details = face.details.map(([name, label]) => [glossary.name(name), glossary.text(label)] as const);
  const parts = [title || face.emoji, rank, face.suit && glossary.name(face.suit.name), ...details.flat()];
  const spoken = parts.filter(Boolean).join(" ") || text;
  const attributes = {
    className: `playing-card ${face.standard ? "standard" : "custom"} ${face.red ? "red" : "black"}`,
    style: face.standard ? undefined : ({ "--hue": hueOf(card) } as CSSProperties),
    "aria-label": spoken,
    "aria-description": text && text !== spoken ? text : undefined,
  };
  const bare = !title && !text && !rank;
  const art = use(Art).face(card) ?? (bare ? face.image : undefined);
  return { ...face, rank, title, text, details, spoken, art, attributes };
}

/** All that is printed on a card. */
export function Print(print: ReturnType<typeof usePrint>) {
  const { standard, art, index, rank, suit, joker, red, details, title, text, image, emoji } = print;
  const labels = details.map(([, label]) => label).join(" · ");
  if (art) {
    return (
      <>
        <img className="art" src={serverUrl(art).href} alt="" draggable={false} />
        {standard && !joker && (
          <b className="art-corner" aria-hidden>
            {index}
            {suit && <SuitSign suit={suit} />}
          </b>
        )}
      </>
    );
  }
  if (standard) {
    return (
      <>
        <Standard {...{ index, suit, joker, red }} />
        {labels && !joker && (
          <small className="footnote" aria-hidden>
            {labels}
          </small>
        )}
      </>
    );
  }
  const pictured = image || emoji;
  return (
    <span className="print" aria-hidden>
      {(title || suit || labels || (pictured && rank)) && (
        <b className="name" dir="auto">
          {(pictured || title) && rank && `${rank} `}
          {suit && <SuitSign suit={suit} />}
          {[title, labels].filter(Boolean).join(" · ")}
        </b>
      )}
      {image && <img className="picture" src={serverUrl(image).href} alt="" draggable={false} />}
      {!image && (emoji || !text) && <Emblem text={emoji || (title ? ([...title][0] ?? "") : rank || labels)} />}
      {text && (
        <small className={text.length > 100 ? "text long" : "text"} dir="auto">
          {text}
        </small>
      )}
    </span>
  );
}

const letters = new Intl.Segmenter();

function Emblem({ text }: { text: string }) {
  return <span className={[...letters.segment(text)].length > 2 ? "picture wordy" : "picture"}>{text}</span>;
}

/** A card within a line of text. */
export function InlineCard({ card }: { card: Wire["Face"] }) {
  const { rank, suit, details, title, emoji, spoken, red } = usePrint(card);
  const words = [emoji, title, rank, ...details.map(([, text]) => text)].filter(Boolean).join(" ");
  return (
    <span role="img" aria-label={spoken} className={red ? "inline-card red" : "inline-card"}>
      {words || (!suit && spoken)}
      {suit && <SuitSign suit={suit} />}
    </span>
  );
}
