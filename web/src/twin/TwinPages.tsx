import { useTranslation } from "react-i18next";
import { Route, Switch } from "wouter";
import { DeadEnd } from "../ui/DeadEnd";
import { BoardPage } from "./board/BoardPage";
import { NewPage } from "./NewPage";
import { RunPage } from "./run/RunPage";
import { SessionsPage } from "./SessionsPage";
import "./words";
import "./twin.css";

/** No address here has the facilitator's token in it, so each is safe to show and to share. */
export function TwinPages() {
  const { t } = useTranslation();
  return (
    <Switch>
      <Route path="/twin" component={SessionsPage} />
      <Route path="/twin/new/:id">{({ id }) => <NewPage key={id} id={id} />}</Route>
      <Route path="/twin/run/:id">{({ id }) => <RunPage key={id} id={id} />}</Route>
      <Route path="/twin/board/:id">{({ id }) => <BoardPage key={id} id={id} />}</Route>
      <Route>
        <DeadEnd title={t("app.notFound")} />
      </Route>
    </Switch>
  );
}
