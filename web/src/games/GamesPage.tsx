import { useId } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import { useUser } from "../account/user";
import { OpenRooms } from "../room/OpenRooms";
import { Paged } from "../ui/Paged";
import { SearchBox, useKeyword } from "../ui/SearchBox";
import { Title } from "../ui/Title";
import { Elsewhere } from "./Elsewhere";
import { GameTile } from "./GameTile";
import { useGallery, useUnlistedGames } from "./games";
import { JoinByCode } from "./JoinByCode";
import { WaysBack } from "./WaysBack";

/** The home page. */
export function GamesPage() {
  const { t } = useTranslation();
  const { data: user } = useUser();
  const keyword = useKeyword();
  const gallery = useGallery(keyword);
  return (
    <div className="stack home">
      <Title>{t("games.choose")}</Title>
      {user && <WaysBack />}
      <div className="home-top">
        <hgroup>
          <h1>{t("games.choose")}</h1>
          <p className="muted">{t("games.pitch")}</p>
        </hgroup>
        <JoinByCode />
      </div>
      <OpenRooms />
      <Elsewhere />
      <div className="home-tools">
        <SearchBox label={t("games.search")} />
        <Link href="/studio" className="button">
          {t("publish.make")}
        </Link>
      </div>
      <Paged pages={gallery} empty={t(keyword ? "games.noneFound" : "games.none")} className="games">
        {(game) => <GameTile key={game.id} game={game} />}
      </Paged>
      <UnlistedGames keyword={keyword} />
    </div>
  );
}

function UnlistedGames({ keyword }: { keyword: string }) {
  const { t } = useTranslation();
  const heading = useId();
  const own = useUnlistedGames(keyword);
  if (!own.items?.length) return null;
  return (
    <section className="stack" aria-labelledby={heading}>
      <h2 id={heading}>{t("games.ownUnlisted")}</h2>
      <Paged pages={own} empty={t("games.none")} className="games">
        {(game) => <GameTile key={game.id} game={game} heading="h3" />}
      </Paged>
    </section>
  );
}
