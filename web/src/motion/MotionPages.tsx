import { lazy } from "react";
import { useTranslation } from "react-i18next";
import { Route, Switch } from "wouter";
import { DeadEnd } from "../ui/DeadEnd";
import { modes } from "./api";
import { Catalogue } from "./Catalogue";
import { Frame } from "./Frame";
import { History } from "./records/History";
import { Leaderboards } from "./records/Leaderboards";
import { Member } from "./records/Member";
import { Report } from "./records/Report";
import { Statistics } from "./records/Statistics";
import "./words";

const PlayPage = lazy(async () => ({ default: (await import("./play/PlayPage")).PlayPage }));

export function MotionPages() {
  const { t } = useTranslation();
  return (
    <Switch>
      <Route path="/motion">
        <Frame>
          <Catalogue />
        </Frame>
      </Route>
      {modes.map((mode) => (
        <Route key={mode} path={`/motion/play/${mode}`}>
          <PlayPage key={mode} mode={mode} />
        </Route>
      ))}
      <Route path="/motion/history/:id?">
        {({ id }) => <Frame>{id ? <Report key={id} id={id} /> : <History />}</Frame>}
      </Route>
      <Route path="/motion/statistics">
        <Frame>
          <Member>
            <Statistics />
          </Member>
        </Frame>
      </Route>
      <Route path="/motion/leaderboard">
        <Frame>
          <Leaderboards />
        </Frame>
      </Route>
      <Route>
        <DeadEnd title={t("app.notFound")} />
      </Route>
    </Switch>
  );
}
