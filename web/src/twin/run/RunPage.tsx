import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import { GameTexts } from "../../i18n/glossary";
import { PickingContext } from "../../table/prompt/picking";
import { SceneView } from "../../table/SceneView";
import { DeadEnd } from "../../ui/DeadEnd";
import { ErrorNotice } from "../../ui/ErrorNotice";
import { Title } from "../../ui/Title";
import { Events } from "../Events";
import { type Kept, useKeptSessions } from "../kept";
import { Opening } from "../Opening";
import { useOutbox } from "../outbox";
import { useTable, useTwin } from "../useTwin";
import { useSay } from "../wording";
import { Delivery } from "./Delivery";
import { type Desk, useDesk } from "./desk";
import { Lobby } from "./Lobby";
import { Pad } from "./Pad";
import { Tools } from "./Tools";
import { useTurn } from "./turn";
import "./run.css";

/** The facilitator's page. */
export function RunPage({ id }: { id: string }) {
  const { t } = useTranslation();
  const kept = useKeptSessions().find((session) => session.id === id);
  if (kept) return <Running {...kept} />;
  return (
    <DeadEnd title={t("twin.notYours")}>
      <p>{t("twin.notYoursHint")}</p>
      <Link href={`/twin/board/${id}`} className="button primary">
        {t("twin.watch")}
      </Link>
    </DeadEnd>
  );
}

function Running({ id, token, game }: Kept) {
  const say = useSay();
  const twin = useTwin(id, token);
  const outbox = useOutbox(id);
  // Where only the socket is down, the table can still be had, and so moves entered.
  const version = twin.version ?? (twin.link === "offline" ? twin.session?.version : undefined);
  const { table, scene, error } = useTable(twin, version);
  const desk = useDesk(twin, outbox, table, scene);
  return (
    <GameTexts value={twin.texts}>
      <Title>{say(game)}</Title>
      {desk && !twin.fatal ? (
        <Screen desk={desk} error={error} />
      ) : (
        <div className="narrow stack">
          <Opening twin={twin} error={error} />
          {!twin.fatal && outbox.waiting.length > 0 && <Delivery {...{ twin, outbox }} />}
        </div>
      )}
    </GameTexts>
  );
}

function Screen({ desk, error }: { desk: Desk; error: unknown }) {
  const { t } = useTranslation();
  const say = useSay();
  const { twin, session, outbox, table, scene } = desk;
  const turn = useTurn(desk);
  const delivery = (
    <>
      <Delivery {...{ twin, outbox }} />
      <ErrorNotice error={desk.error ?? (twin.link === "online" && (error ?? turn.error))} />
    </>
  );
  if (!scene) return <Lobby desk={desk}>{delivery}</Lobby>;
  return (
    <PickingContext value={turn.picking}>
      <SceneView
        className="twin-run"
        scene={scene}
        title={t("twin.title", { round: table.state.round, game: say(session.name) })}
        tools={<Tools desk={desk} />}
        log={<Events events={twin.events ?? []} state={table.state} />}
      >
        <Pad {...{ desk, turn }}>{delivery}</Pad>
      </SceneView>
    </PickingContext>
  );
}
