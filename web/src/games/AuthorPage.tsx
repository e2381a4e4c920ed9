import { useTranslation } from "react-i18next";
import { api, result } from "../api/client";
import { isolated } from "../i18n/names";
import { Paged } from "../ui/Paged";
import { Title } from "../ui/Title";
import { usePages } from "../ui/usePages";
import { GameTile } from "./GameTile";

/** The games that one author lists. */
export function AuthorPage({ id }: { id: string }) {
  const { t } = useTranslation();
  const games = usePages(["author", id], (query) =>
    result(api.GET("/api/rules/developers/{id}/rules", { params: { path: { id }, query } })),
  );
  const name = games.items?.[0]?.developer.name;
  const title = name ? t("games.byAuthor", { name: isolated(name) }) : t("games.title");
  return (
    <div className="stack home">
      <Title>{title}</Title>
      <h1>{title}</h1>
      <Paged pages={games} empty={t("games.none")} className="games">
        {(game) => <GameTile key={game.id} game={game} />}
      </Paged>
    </div>
  );
}
