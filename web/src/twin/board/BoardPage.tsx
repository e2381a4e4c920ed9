import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Wire } from "../../api/client";
import { GameTexts } from "../../i18n/glossary";
import { useSettled } from "../../replay/frames";
import { Scrubber } from "../../replay/Scrubber";
import { SceneView } from "../../table/SceneView";
import { Title } from "../../ui/Title";
import { Events } from "../Events";
import { Opening } from "../Opening";
import { useTable, useTwin } from "../useTwin";
import { nameIn, useSay } from "../wording";
import "../../history/replay.css";
import "./board.css";

/** The board for a room to watch. It has no token, even on the facilitator's own device. */
export function BoardPage({ id }: { id: string }) {
  const { t, i18n } = useTranslation();
  const say = useSay();
  const twin = useTwin(id);
  const { session, events = [] } = twin;
  const [replay, setReplay] = useState<{ round: number; index: number }>();
  const versions = replay ? versionsOf(events, replay.round) : [];
  const wanted = (replay && versions[replay.index]) ?? twin.version;
  // A slider passes many versions on its way to one.
  const settled = useSettled(wanted, 80);
  const { table, scene, error } = useTable(twin, replay ? settled : wanted);
  if (!session || !table || twin.fatal) return <Opening twin={twin} error={error} />;

  const { state, version } = table;
  const game = say(session.name);
  if (!scene) {
    return (
      <div className="stack dead-end">
        <Title>{game}</Title>
        <h1 dir="auto">{game}</h1>
        <p role="status">{t("twin.notStarted")}</p>
      </div>
    );
  }

  const latest = events[version - 1];
  const rounds = [...new Set(events.filter(({ type }) => type !== "PLAYER_ADDED").map(({ round }) => round))];
  const names = new Intl.ListFormat(i18n.language).format(state.turn.map((id) => nameIn(state, id)));
  const headline = {
    waiting: "",
    playing: t("twin.toMove", { names }),
    paused: t("twin.paused"),
    finished: t("twin.over"),
  };
  const tools = (
    <>
      <select
        aria-label={t("twin.showing")}
        value={replay?.round ?? "live"}
        onChange={({ target: { value } }) =>
          setReplay(value === "live" ? undefined : { round: Number(value), index: 0 })
        }
      >
        <option value="live">{t("twin.live")}</option>
        {rounds.map((round) => (
          <option key={round} value={round}>
            {t("twin.replayRound", { round })}
          </option>
        ))}
      </select>
      {document.fullscreenEnabled && (
        <button type="button" onClick={toggleFullScreen}>
          {t("twin.fullScreen")}
        </button>
      )}
    </>
  );

  return (
    <GameTexts value={twin.texts}>
      <Title>{game}</Title>
      <SceneView
        className="twin-board"
        {...{ scene, tools }}
        title={t("twin.title", { round: replay?.round ?? state.round, game })}
        log={<Events events={events.slice(0, version)} state={state} />}
      >
        <section className="twin-caption" aria-label={t("twin.caption")} data-status={replay ? "replay" : state.status}>
          {twin.link === "offline" && <p className="notice warning">{t("twin.offline")}</p>}
          <div role="status">
            <h2>{replay ? t("twin.replaying", replay) : headline[state.status]}</h2>
            <p>{latest && say(latest.words)}</p>
          </div>
          {replay && (
            <div className="scrubber">
              <Scrubber
                key={replay.round}
                index={replay.index}
                last={versions.length - 1}
                shown={version === wanted}
                onSeek={(index) => setReplay({ ...replay, index })}
              />
              <button type="button" onClick={() => setReplay(undefined)}>
                {t("twin.backToLive")}
              </button>
            </div>
          )}
        </section>
      </SceneView>
    </GameTexts>
  );
}

/** The version at which a round began, and then that of each of its events. */
function versionsOf(events: Wire["TwinEvent"][], wanted: number) {
  const own = events.filter(({ round, type }) => round === wanted && type !== "PLAYER_ADDED");
  const numbers = own.map(({ number }) => number);
  const [first] = own;
  return !first || first.type === "STARTED" ? numbers : [first.number - 1, ...numbers];
}

function toggleFullScreen() {
  return document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
}
