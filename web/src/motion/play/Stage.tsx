import { type CSSProperties, useEffect, useEffectEvent, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { store, useStored } from "../../ui/stored";
import type { Session } from "../api";
import { Coach } from "./Coach";
import { Prompt } from "./Prompt";
import { type Ending, Round } from "./round";
import type { Status } from "./status";

const mutedKey = "motion.muted";

/** The camera's picture with a game over it. The camera is on for exactly as long as this is shown. */
export function Stage({ session, onEnd }: { session: Session; onEnd: (ending: Ending) => void }) {
  const { t } = useTranslation();
  const root = useRef<HTMLDivElement>(null);
  const video = useRef<HTMLVideoElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const [round, setRound] = useState<Round>();
  const [status, setStatus] = useState<Status>({ phase: "asking" });
  const [aspect, setAspect] = useState(4 / 3);
  const muted = useStored(mutedKey) === "true";
  const end = useEffectEvent(onEnd);

  useEffect(() => {
    if (!video.current || !canvas.current) return;
    const round = new Round(session, { video: video.current, canvas: canvas.current, onStatus: setStatus, onEnd: end });
    setRound(round);
    root.current?.focus({ preventScroll: true });
    return () => round.leave();
  }, [session]);

  useEffect(() => {
    if (round) round.speaker.muted = muted;
  }, [round, muted]);

  const halted = status.phase === "paused" || status.phase === "tooSlow";
  const toggle = () => (halted ? round?.resume() : round?.pause());
  const toggleFullScreen = () =>
    document.fullscreenElement ? document.exitFullscreen() : root.current?.requestFullscreen();

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the key is a short cut for a button within
    <div
      ref={root}
      className="motion-round"
      style={{ "--aspect": aspect } as CSSProperties}
      tabIndex={-1}
      onKeyDown={(event) => {
        if (event.key !== " " || event.target !== event.currentTarget) return;
        event.preventDefault();
        toggle();
      }}
    >
      <div className="motion-stage">
        <video
          ref={video}
          muted
          playsInline
          aria-hidden
          tabIndex={-1}
          onResize={({ currentTarget: { videoWidth, videoHeight } }) =>
            videoHeight && setAspect(videoWidth / videoHeight)
          }
        />
        <canvas ref={canvas} role="img" aria-label={t("play.picture")} />
        <Scoreboard status={status} />
        <Prompt
          status={status}
          onResume={() => {
            round?.resume();
            root.current?.focus();
          }}
        />
      </div>
      {status.lesson && <Coach lesson={status.lesson} />}
      <div className="row motion-controls">
        <button type="button" disabled={status.secondsLeft === undefined} onClick={toggle}>
          {t(halted ? "play.resume" : "play.pause")}
        </button>
        <button type="button" onClick={() => store(mutedKey, String(!muted))}>
          {t(muted ? "play.unmute" : "play.mute")}
        </button>
        {document.fullscreenEnabled && (
          <button type="button" onClick={toggleFullScreen}>
            {t("play.fullScreen")}
          </button>
        )}
        <button type="button" onClick={() => round?.withdraw()}>
          {t("play.stop")}
        </button>
      </div>
    </div>
  );
}

function Scoreboard({ status: { score, combo = 0, secondsLeft } }: { status: Status }) {
  const { t } = useTranslation();
  if (secondsLeft === undefined) return null;
  return (
    <dl className="motion-scoreboard">
      {score !== null && <Figure name={t("play.score")} value={`${score}`} />}
      {combo > 1 && <Figure name={t("play.combo")} value={`×${combo}`} className="combo" />}
      <div className={secondsLeft <= 10 ? "time late" : "time"}>
        <dt>{t("play.timeLeft")}</dt>
        <dd>{`${Math.floor(secondsLeft / 60)}:${`${secondsLeft % 60}`.padStart(2, "0")}`}</dd>
      </div>
    </dl>
  );
}

/** A number that jumps when it changes. */
function Figure({ name, value, className }: { name: string; value: string; className?: string }) {
  return (
    <div className={className}>
      <dt>{name}</dt>
      <dd key={value} className="motion-pop">
        {value}
      </dd>
    </div>
  );
}
