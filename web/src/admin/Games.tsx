import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import { api, reply, result, type Wire } from "../api/client";
import { Cover } from "../games/Cover";
import { useGlossary } from "../i18n/glossary";
import { isolated } from "../i18n/names";
import { Paged } from "../ui/Paged";
import { usePages } from "../ui/usePages";
import { type Filter, Sanction } from "./Sanction";

export function Games(filter: Filter) {
  const { t } = useTranslation();
  const games = usePages(["admin games", JSON.stringify(filter)], (page) =>
    result(api.GET("/api/admin/games", { params: { query: { ...filter, ...page } } })),
  );
  return (
    <Paged pages={games} empty={t("admin.nothing")} className="panel list admin-list">
      {(game) => <Game key={game.id} game={game} onChanged={() => games.reload()} />}
    </Paged>
  );
}

function Game({ game, onChanged }: { game: Wire["Exhibit"]; onChanged: () => Promise<unknown> }) {
  const { t } = useTranslation();
  const name = useGlossary(game).text(game.name);
  const params = { path: { id: game.id } };
  return (
    <li className="row" aria-label={name}>
      <Cover game={game} />
      <div className="grow">
        <b>
          <bdi>{game.listed ? <Link href={`/games/${game.id}`}>{name}</Link> : name}</bdi>
        </b>
        <p className="muted">
          {game.bundled ? (
            t("games.bundled")
          ) : (
            <Link href={`/admin/accounts?q=${game.developer.id}`} className="muted">
              {t("games.by", { name: isolated(game.developer.name) })}
            </Link>
          )}
          {!game.listed && !game.unlisting && ` · ${t("admin.authorBanned")}`}
        </p>
      </div>
      <Sanction
        kind="unlist"
        name={name}
        current={game.unlisting}
        impose={(reason) =>
          reply(api.PUT("/api/admin/games/{id}/unlisting", { params, body: { reason } })).then(onChanged)
        }
        lift={() => reply(api.DELETE("/api/admin/games/{id}/unlisting", { params })).then(onChanged)}
      />
    </li>
  );
}
