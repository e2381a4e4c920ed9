import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import type { Wire } from "../api/client";
import { PlayNow } from "../bots/PlayNow";
import { useGlossary } from "../i18n/glossary";
import { OpenRoom } from "../room/OpenRoom";
import { QuickMatch } from "../room/QuickMatch";
import { Cover } from "./Cover";
import "./games.css";

/** One game of a list whose class is "games". Its name is a heading of the given level. */
export function GameTile({ game, heading: Heading = "h2" }: { game: Wire["Exhibit"]; heading?: "h2" | "h3" }) {
  const { t } = useTranslation();
  const glossary = useGlossary(game);
  const name = glossary.text(game.name);
  const page = `/games/${game.id}`;
  return (
    <li className="game" aria-label={name}>
      <Link href={page} className="game-face">
        <Cover game={game} />
        <Heading dir="auto">{name}</Heading>
        <Facts game={game} />
        <p className="muted game-blurb" dir="auto">
          {glossary.text(game.description)}
        </p>
      </Link>
      <div className="game-ways">
        <PlayNow setup={{ ruleId: game.id }} />
        {game.maxPlayers > 1 && <OpenRoom setup={{ ruleId: game.id }} />}
        <div className="game-more">
          <Link href={`${page}#how-to-play`}>{t("games.howToPlay")}</Link>
          {game.listed && game.maxPlayers > 1 && <QuickMatch gameId={game.id} />}
        </div>
      </div>
    </li>
  );
}

/** How many can play a game, and whether others can find it. */
export function Facts({ game }: { game: Wire["Exhibit"] }) {
  const { t } = useTranslation();
  const { minPlayers: min, maxPlayers: max } = game;
  return (
    <p className="game-facts">
      <span className="badge good">
        {t("games.players", { count: max, range: min === max ? min : `${min}–${max}` })}
      </span>
      {!game.listed && <span className="badge">{t("games.unlisted")}</span>}
    </p>
  );
}
