import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import { useUser } from "../account/user";
import { serverUrl, type Wire } from "../api/client";
import { useGlossary } from "../i18n/glossary";
import { isolated } from "../i18n/names";
import { Leaderboard } from "../ranking/Leaderboard";
import { OpenRooms } from "../room/OpenRooms";
import { DeadEnd } from "../ui/DeadEnd";
import { Loading } from "../ui/Loading";
import { Title } from "../ui/Title";
import { Authoring } from "./Authoring";
import { Cover } from "./Cover";
import { Fork } from "./Fork";
import { Facts } from "./GameTile";
import { useGame } from "./games";
import { HowToPlay } from "./HowToPlay";
import { Setup } from "./Setup";
import "./gamePage.css";

export function GamePage({ id }: { id: string }) {
  const { t } = useTranslation();
  const { data: user } = useUser();
  const { data: game, error } = useGame(id);
  if (error?.status === 404) return <DeadEnd title={t("games.unknown")} />;
  if (!game) return <Loading error={error} />;
  return (
    <div className="stack">
      <About game={game} />
      {user?.id === game.developer.id && <Authoring game={game} />}
      <div className="game-parts">
        <div className="stack">
          <Setup game={game} />
        </div>
        <div className="stack">
          {game.listed && <OpenRooms gameId={game.id} />}
          <HowToPlay gameId={game.id} open />
          <Screenshots paths={game.screenshots} />
          <Leaderboard gameId={game.id} />
        </div>
      </div>
    </div>
  );
}

function About({ game }: { game: Wire["Exhibit"] }) {
  const { t, i18n } = useTranslation();
  const glossary = useGlossary(game);
  const { developer, version, publishedAt } = game;
  const date = new Date(publishedAt).toLocaleDateString(i18n.language, { dateStyle: "medium" });
  return (
    <div className="game-about">
      <Title>{glossary.text(game.name)}</Title>
      <Cover game={game} />
      <div className="stack">
        <h1>
          <bdi>{glossary.text(game.name)}</bdi>
        </h1>
        {game.description && (
          <p className="typed" dir="auto">
            {glossary.text(game.description)}
          </p>
        )}
        <div className="row">
          <Facts game={game} />
          <Link href={`/authors/${developer.id}`} className="muted">
            {game.bundled ? t("games.bundled") : t("games.by", { name: isolated(developer.name) })}
          </Link>
          {!game.bundled && <span className="muted">{t("games.version", { version, date })}</span>}
        </div>
        <div className="row">
          <Fork game={game} />
        </div>
      </div>
    </div>
  );
}

function Screenshots({ paths }: { paths: string[] }) {
  const { t } = useTranslation();
  if (paths.length === 0) return null;
  return (
    <div className="screenshots">
      {[...new Set(paths)].map((path, i) => (
        <a key={path} href={serverUrl(path).href}>
          <img src={serverUrl(path).href} alt={t("games.screenshot", { number: i + 1 })} loading="lazy" />
        </a>
      ))}
    </div>
  );
}
