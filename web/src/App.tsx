import { lazy } from "react";
import { useTranslation } from "react-i18next";
import { SWRConfig } from "swr";
import { Route, Router, Switch } from "wouter";
import { Named } from "./account/Named";
import { useUser } from "./account/user";
import { isUncertain, serverUrl } from "./api/client";
import { GamesPage } from "./games/GamesPage";
import { RoomPage } from "./room/RoomPage";
import { DeadEnd } from "./ui/DeadEnd";
import { Loading } from "./ui/Loading";
import { Shell } from "./ui/Shell";
import { Title } from "./ui/Title";

// Only the way from the home page to a table is loaded at first.
const AccountPage = lazy(async () => ({ default: (await import("./account/AccountPage")).AccountPage }));
const AdminPage = lazy(async () => ({ default: (await import("./admin/AdminPage")).AdminPage }));
const AuthorPage = lazy(async () => ({ default: (await import("./games/AuthorPage")).AuthorPage }));
const GamePage = lazy(async () => ({ default: (await import("./games/GamePage")).GamePage }));
const StudioPage = lazy(async () => ({ default: (await import("./studio/StudioPage")).StudioPage }));
const DraftPage = lazy(async () => ({ default: (await import("./studio/DraftPage")).DraftPage }));
const HistoryPage = lazy(async () => ({ default: (await import("./history/HistoryPage")).HistoryPage }));
const ReplayPage = lazy(async () => ({ default: (await import("./history/ReplayPage")).ReplayPage }));
const TwinPages = lazy(async () => ({ default: (await import("./twin/TwinPages")).TwinPages }));
const PrintPages = lazy(async () => ({ default: (await import("./print/PrintPages")).PrintPages }));
const WorldPages = lazy(async () => ({ default: (await import("./world/WorldPages")).WorldPages }));
const MotionPages = lazy(async () => ({ default: (await import("./motion/MotionPages")).MotionPages }));

export function App() {
  return (
    <SWRConfig value={{ shouldRetryOnError: isUncertain, errorRetryInterval: 1000 }}>
      <Router base={serverUrl("").pathname.slice(0, -1)}>
        <Shell>
          <Pages />
        </Shell>
      </Router>
    </SWRConfig>
  );
}

function Pages() {
  const { t } = useTranslation();
  return (
    <Switch>
      <Route path="/" component={GamesPage} />
      <Route path="/games/:id">{({ id }) => <GamePage key={id} id={id} />}</Route>
      <Route path="/authors/:id">{({ id }) => <AuthorPage key={id} id={id} />}</Route>
      <Route path={/^\/admin(\/accounts)?$/} component={AdminPage} />
      <Route path="/room/:code">{({ code }) => <Room key={code} code={code} />}</Route>
      <Route path="/account" component={AccountPage} />
      <Route path="/studio" component={StudioPage} />
      <Route path="/studio/:id">{({ id }) => <DraftPage key={id} id={id} />}</Route>
      <Route path="/history">
        <Title>{t("history.title")}</Title>
        <Named>{() => <HistoryPage />}</Named>
      </Route>
      <Route path="/history/:id">
        {({ id }) => (
          <>
            <Title>{t("app.replay")}</Title>
            <Named>{(user) => <ReplayPage key={id} id={id} userId={user.id} />}</Named>
          </>
        )}
      </Route>
      <Route path="/twin/*?" component={TwinPages} />
      <Route path="/print/*?" component={PrintPages} />
      <Route path="/world/*?" component={WorldPages} />
      <Route path="/motion/*?" component={MotionPages} />
      <Route>
        <DeadEnd title={t("app.notFound")} />
      </Route>
    </Switch>
  );
}

function Room({ code }: { code: string }) {
  const { t } = useTranslation();
  const { data: user, error } = useUser();
  return (
    <>
      <Title>{t("app.room", { code: code.toUpperCase() })}</Title>
      {user === undefined ? <Loading error={error} /> : <RoomPage code={code} userId={user?.id ?? ""} />}
    </>
  );
}
