import { type ReactNode, useState, useSyncExternalStore } from "react";
import { Redirect, Route, Switch, useLocation } from "wouter";
import { api, result, type Wire } from "../api/client";
import { DeadEnd } from "../ui/DeadEnd";
import { Loading } from "../ui/Loading";
import { Banner } from "./Banner";
import { OrderDialog } from "./campaign/OrderDialog";
import { CharacterPage } from "./character/CharacterPage";
import { type Order, type Person, useWorld, WorldContext } from "./context";
import { type Channel, Feed } from "./feed/Feed";
import { MapPage } from "./map/MapPage";
import { DuelOver, DuelReport } from "./report/DuelReport";
import { SiegeReport } from "./report/SiegeReport";
import { useRead } from "./server";
import { Challenges, Spurned } from "./social/Challenges";
import { DuelsPage } from "./social/DuelsPage";
import { MarketPage } from "./social/MarketPage";
import { LatestNotice, NoticesPage } from "./social/Notices";
import { PlayerCard } from "./social/PlayerCard";
import { RankingsPage } from "./social/RankingsPage";
import { SectPage } from "./social/SectPage";
import { Tabs } from "./Tabs";
import { useLive } from "./useLive";
import "./frame.css";

/** From this width the feed stands beside every page. Below it, the feed is a page of its own. */
const desk = matchMedia("(width >= 64rem)");

function watchWidth(changed: () => void) {
  desk.addEventListener("change", changed);
  return () => desk.removeEventListener("change", changed);
}

/** What surrounds each of a character's pages, and stays connected while they change. */
export function Frame({ content, me }: { content: Wire["WorldContent"]; me: Wire["WorldProfile"] }) {
  const [path, navigate] = useLocation();
  const wide = useSyncExternalStore(watchWidth, () => desk.matches);
  const { link, news } = useLive(path === "/world/map");
  const map = useRead(["map"], () => result(api.GET("/api/world/map")));
  const briefing = useRead(["own", "general"], () => result(api.GET("/api/world/general")));
  const [met, meet] = useState<Person>();
  const [order, plan] = useState<Order>();
  const [channel, setChannel] = useState<Channel>("world");
  if (!map.data || !briefing.data) return <Loading error={map.error ?? briefing.error} />;

  function write(person: Person) {
    setChannel(person);
    meet(undefined);
    if (!wide) navigate("/world/chat");
  }

  const feed = <Feed news={news} channel={channel} onChannel={setChannel} />;
  return (
    <WorldContext value={{ content, me, map: map.data, briefing: briefing.data, meet, plan }}>
      <div className="world" data-wide={wide || undefined}>
        <div className="stack">
          <Banner link={link} />
          <Tabs withChat={!wide} />
          <LatestNotice />
          <div className="world-alerts stack">
            <Challenges />
            {link === "live" && <Spurned news={news} />}
            <DuelOver news={news} />
          </div>
          <Pages chat={wide ? <Redirect to="/world" replace /> : feed} />
        </div>
        {wide && feed}
      </div>
      {met && <PlayerCard person={met} onWrite={() => write(met)} onClose={() => meet(undefined)} />}
      {order && <OrderDialog first={order} onClose={() => plan(undefined)} />}
    </WorldContext>
  );
}

function Pages({ chat }: { chat: ReactNode }) {
  const { t } = useWorld();
  return (
    <Switch>
      <Route path="/world" component={CharacterPage} />
      <Route path="/world/map" component={MapPage} />
      <Route path="/world/map/sieges/:id">{({ id }) => <SiegeReport key={id} id={Number(id)} />}</Route>
      <Route path="/world/duels" component={DuelsPage} />
      <Route path="/world/duels/:id">{({ id }) => <DuelReport key={id} id={Number(id)} />}</Route>
      <Route path="/world/market" component={MarketPage} />
      <Route path="/world/sect" component={SectPage} />
      <Route path="/world/rankings" component={RankingsPage} />
      <Route path="/world/notices" component={NoticesPage} />
      <Route path="/world/chat">{chat}</Route>
      <Route>
        <DeadEnd title={t("app.notFound")} />
      </Route>
    </Switch>
  );
}
