import { useState } from "react";
import { useTranslation } from "react-i18next";
import useSWRImmutable from "swr/immutable";
import { api, result, type Wire } from "../api/client";
import { useGlossary } from "../i18n/glossary";
import { Translated } from "../i18n/Translated";
import { Standings } from "../room/Result";
import { Felt } from "../table/Felt";
import { Log } from "../table/Log";
import type { Scene } from "../table/scene";
import { Loading } from "../ui/Loading";
import "./replay.css";

/** A finished match, move by move, with every hand face up. */
export function ReplayPage({ id, userId }: { id: string; userId: string }) {
  const { t } = useTranslation();
  const { data: replay, error } = useSWRImmutable(["replay", id], () => fetchReplay(id));
  const glossary = useGlossary(replay?.record);
  const [index, setIndex] = useState(0);
  if (!replay) return <Loading error={error} />;
  const { record, frames } = replay;
  const last = frames.length - 1;
  const scene = sceneAt(replay, index, userId);
  return (
    <div className="stack">
      <h1>{t("history.replayOf", { game: glossary.text(record.ruleName) })}</h1>
      <Translated sessionId={id}>
        <div className="table">
          <div className="stack">
            <div className="panel scrubber">
              <button type="button" disabled={index === 0} onClick={() => setIndex(index - 1)}>
                {t("history.back")}
              </button>
              <label>
                {t("history.position", { index, last })}
                <input
                  type="range"
                  max={last}
                  value={index}
                  onChange={(event) => setIndex(event.target.valueAsNumber)}
                />
              </label>
              <button type="button" className="primary" disabled={index === last} onClick={() => setIndex(index + 1)}>
                {t("history.forward")}
              </button>
            </div>
            <Felt scene={scene} />
          </div>
          <div className="stack">
            {index === last && (
              <section className="panel stack">
                <Standings {...record} viewerId={userId} />
              </section>
            )}
            <Log scene={scene} />
          </div>
        </div>
      </Translated>
    </div>
  );
}

/** A long match comes in several replies. */
async function fetchReplay(id: string) {
  const page = (from: number) => result(api.GET("/api/replays/{id}", { params: { path: { id }, query: { from } } }));
  const replay = await page(0);
  while (replay.frames.length < replay.frameCount) replay.frames.push(...(await page(replay.frames.length)).frames);
  return replay;
}

const stepsShown = 12;

/** A replay shows every card, but a whole deck spread out would bury the hands. */
function keepPilesShut(zone: Wire["Zone"]) {
  return zone.seenBy === "nobody" && (zone.layout ?? "stack") === "stack" ? { ...zone, cards: [] } : zone;
}

function sceneAt({ record, frames }: Wire["Replay"], index: number, viewerId: string): Scene {
  const frame = frames[index];
  return {
    viewerId,
    players: record.players,
    zones: frame?.zones.map(keepPilesShut) ?? [],
    variables: frame?.variables ?? [],
    boards: frame?.boards ?? [],
    prompts: frame?.currentPlayerId ? [{ playerId: frame.currentPlayerId }] : [],
    recent: frames.slice(Math.max(index + 1 - stepsShown, 0), index + 1).map(({ step }) => step),
  };
}
