import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { Link, useSearchParams } from "wouter";
import { useGlossary } from "../i18n/glossary";
import { listNames } from "../i18n/names";
import { Translated } from "../i18n/Translated";
import { Export } from "../replay/Export";
import { sceneAt, useSettled, useStretch } from "../replay/frames";
import { Scrubber } from "../replay/Scrubber";
import { Standings } from "../room/Result";
import { SceneView } from "../table/SceneView";
import { ErrorNotice } from "../ui/ErrorNotice";
import { Loading } from "../ui/Loading";
import "./replay.css";

/** A finished match, move by move: as any seat or a spectator saw it, or with all cards open. */
export function ReplayPage({ id, userId }: { id: string; userId: string }) {
  const { t } = useTranslation();
  const { index, view, setIndex, setView } = usePosition();
  const { data: replay, error } = useStretch(id, view, index);
  const glossary = useGlossary(replay?.record);
  const last = (replay?.frameCount ?? Number.POSITIVE_INFINITY) - 1;
  if (index > last) setIndex(last);
  // The result makes the felt smaller, which must not happen under a slider that only touches its end.
  const atEnd = useSettled(index === last, 400) && index === last;
  const scene = replay && sceneAt(replay, index, userId);
  if (!replay || !scene) return <Loading error={error} />;

  const { record } = replay;
  const shown = scene.recent.at(-1)?.number;
  const controls = (
    <section className="scrubber" aria-label={t("replay.controls")}>
      <Scrubber index={index} last={last} shown={shown === index} onSeek={setIndex} />
      <select aria-label={t("replay.view")} value={view} onChange={(event) => setView(event.target.value)}>
        <option value="open">{t("replay.open")}</option>
        <option value="public">{t("replay.public")}</option>
        {record.players.map((player, seat) => (
          <option key={player.id} value={seat}>
            {t("replay.seat", { name: listNames([player]) })}
          </option>
        ))}
      </select>
      <ErrorNotice error={error} />
    </section>
  );
  const result = (
    <section className="stack" aria-label={t("replay.result")}>
      <Standings {...record} viewerId={userId} />
    </section>
  );
  return (
    <Translated sessionId={id}>
      <SceneView
        scene={scene}
        title={t("replay.title", { game: glossary.text(record.ruleName) })}
        tools={
          <>
            <Export id={id} />
            <Link href="/history" className="button">
              {t("replay.history")}
            </Link>
          </>
        }
        overlay={atEnd && shown === last ? result : undefined}
        controls={controls}
      />
    </Translated>
  );
}

/** The move and the view, which the address keeps for a reload or a link. */
function usePosition() {
  const [params, setParams] = useSearchParams();
  const given = (name: string, form: RegExp) => params.get(name)?.match(form)?.[0];
  const [index, setIndex] = useState(Number(given("move", /^\d{1,6}$/) ?? 0));
  const [view, setView] = useState(given("view", /^(public|\d\d?)$/) ?? "open");
  // Browsers refuse to change the address as often as a slider moves.
  const address = useSettled(`move=${index}&view=${view}`, 300);
  useEffect(() => setParams(address, { replace: true }), [address, setParams]);
  return { index, view, setIndex, setView };
}
