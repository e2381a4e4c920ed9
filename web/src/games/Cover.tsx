import type { CSSProperties } from "react";
import { useTranslation } from "react-i18next";
import { serverUrl, type Wire } from "../api/client";
import { GameTexts } from "../i18n/glossary";
import { CardFace } from "../table/CardFace";
import { hash } from "./hash";
import "./cover.css";

/** The hues, in OKLCH, of cloths that a table might have. */
const cloths = [155, 20, 250, 195, 305, 55, 130, 275, 350, 220];
const arrangements = ["fan", "stair", "strewn"];
const weaves = ["lattice", "rays", "rings", "dots"];

/** A game's picture: its author's, or else some of its own cards or board on a cloth that its id picks. */
export function Cover({
  game,
}: {
  game: Pick<Wire["Exhibit"], "id" | "name" | "coverUrl" | "emblem" | "translations">;
}) {
  const { language } = useTranslation().i18n;
  if (game.coverUrl) return <img className="cover" src={serverUrl(game.coverUrl).href} alt="" loading="lazy" />;
  const { board } = game.emblem;
  const pick = <T,>(what: string, choices: T[]) => choices[hash(`${what} ${game.id}`) % choices.length];
  // A card with a picture or a title cannot be told by its corner, so those are fewer and further apart.
  const custom = game.emblem.cards.some(({ display }) => display.title || display.picture);
  const cards = custom ? game.emblem.cards.slice(0, 3) : game.emblem.cards.slice(pick("count", [-5, -4, -3]));
  const apart = custom ? 1.9 : 1;
  return (
    <div
      className="cover"
      data-weave={pick("weave", weaves)}
      style={variables({ hue: pick("felt", cloths) })}
      aria-hidden="true"
    >
      {board && <Patch board={board} />}
      {!board && cards.length === 0 && <span className="cover-initial">{[...game.name][0]}</span>}
      {!board && (
        <GameTexts value={game.translations[language] ?? {}}>
          {cards.map((face, i) => (
            <div
              key={JSON.stringify(face.properties)}
              className="cover-card"
              data-arrangement={pick("arrangement", arrangements)}
              style={variables({ place: (i - (cards.length - 1) / 2) * apart, side: i % 2 ? 1 : -1 })}
            >
              <CardFace face={{ ...face, display: { ...face.display, text: custom ? "" : face.display.text } }} />
            </div>
          ))}
        </GameTexts>
      )}
    </div>
  );
}

function Patch({ board: { columns, track, marks } }: { board: Wire["EmblemBoard"] }) {
  const across = track ? Math.min(marks.length, 6) : columns;
  const first = marks.find(Boolean);
  return (
    <div
      className="cover-board"
      data-track={track}
      style={variables({ across, down: Math.ceil(marks.length / across) })}
    >
      {marks.map((mark, cell) => (
        <span key={cell} data-first={mark === first}>
          {mark || (track && <small>{cell + 1}</small>)}
        </span>
      ))}
    </div>
  );
}

function variables(values: Record<string, number | undefined>): CSSProperties {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [`--${name}`, value]));
}
