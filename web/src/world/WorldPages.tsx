import { lazy } from "react";
import useSWRImmutable from "swr/immutable";
import { Route, Switch } from "wouter";
import { api, Failure, result } from "../api/client";
import { Loading } from "../ui/Loading";
import { Choice } from "./Choice";
import { setClock } from "./clock";
import { Frame } from "./Frame";
import { Gate } from "./Gate";
import { useRead } from "./server";
import "./words";
import "./parts/parts.css";

const Simulator = lazy(async () => ({ default: (await import("./simulator/Simulator")).Simulator }));

export function WorldPages() {
  return (
    <Switch>
      <Route path="/world/simulator" component={Simulator} />
      <Route component={World} />
    </Switch>
  );
}

function World() {
  const content = useSWRImmutable(["world", "content"], () => result(api.GET("/api/world/content")));
  const { data: me, error } = useRead(["own"], fetchCharacter);
  if (!content.data || me === undefined) return <Loading error={content.error ?? error} />;
  if (!me) return <Gate content={content.data} />;
  if (me.waiting.length > 0) return <Choice content={content.data} characters={[me, ...me.waiting]} />;
  return <Frame key={me.playerId} content={content.data} me={me} />;
}

/** Gives null for a stranger, and for a user who has no character. */
async function fetchCharacter() {
  try {
    const me = await result(api.GET("/api/world/player"));
    setClock(me.now);
    return me;
  } catch (error) {
    if (error instanceof Failure && (error.status === 401 || error.reason === "no_character")) return null;
    throw error;
  }
}
