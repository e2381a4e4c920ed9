import { useTranslation } from "react-i18next";
import { Route, Switch } from "wouter";
import { useGame } from "../games/games";
import { DeadEnd } from "../ui/DeadEnd";
import { Loading } from "../ui/Loading";
import { PrintPage } from "./PrintPage";
import "./words";

export function PrintPages() {
  const { t } = useTranslation();
  return (
    <Switch>
      <Route path="/print/:id">{({ id }) => <Game key={id} id={id} />}</Route>
      <Route>
        <DeadEnd title={t("app.notFound")} />
      </Route>
    </Switch>
  );
}

function Game({ id }: { id: string }) {
  const { t } = useTranslation();
  const { data: game, error } = useGame(id);
  if (error?.status === 404) return <DeadEnd title={t("games.unknown")} />;
  return game ? <PrintPage game={game} /> : <Loading error={error} />;
}
