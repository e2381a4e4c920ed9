import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Status } from "./status";

/** What the player must do next, over the picture, in letters that can be read from across a room. */
export function Prompt({ status, onResume }: { status: Status; onResume: () => void }) {
  const { phase, trouble, countdown } = status;
  const halted = phase === "paused" || phase === "tooSlow";
  return (
    <div className={`motion-prompt ${phase}`} role="status">
      {phase === "framing" && <Outline found={!trouble && Boolean(status.calibrated)} />}
      {countdown !== undefined && !trouble && (
        <strong key={countdown} className="motion-count">
          {countdown}
        </strong>
      )}
      {halted ? <Halt phase={phase} onResume={onResume} /> : <Advice status={status} />}
    </div>
  );
}

function Advice({ status: { phase, trouble, calibrated, lesson } }: { status: Status }) {
  const { t } = useTranslation();
  if (phase === "asking" || phase === "loading") {
    return (
      <Card title={t(`play.${phase}`)} text={t(`play.${phase}Help`)}>
        {phase === "loading" && <progress aria-hidden />}
      </Card>
    );
  }
  if (trouble) return <Card title={t(`play.trouble.${trouble}`)} text={t(`play.trouble.${trouble}Help`)} warning />;
  if (phase === "framing") {
    return (
      <Card title={t("play.framing")} text={t("play.framingHelp")}>
        <progress value={calibrated} aria-hidden />
      </Card>
    );
  }
  if (phase !== "playing" || !lesson) return null;
  return <Card title={t(`play.hint.${lesson.hint ?? "hold"}`)} />;
}

function Halt({ phase, onResume }: { phase: "paused" | "tooSlow"; onResume: () => void }) {
  const { t } = useTranslation();
  return (
    <Card title={t(`play.${phase}`)} text={t(`play.${phase}Help`)} warning={phase === "tooSlow"}>
      <button type="button" className="primary" onClick={onResume}>
        {t(phase === "paused" ? "play.carryOn" : "play.tryAgain")}
      </button>
    </Card>
  );
}

function Card(props: { title: string; text?: string; warning?: boolean; children?: ReactNode }) {
  return (
    <div className={props.warning ? "motion-advice warning" : "motion-advice"}>
      <strong>{props.title}</strong>
      {props.text && <p>{props.text}</p>}
      {props.children}
    </div>
  );
}

/** Where to stand, with room above the head for raised hands. */
function Outline({ found }: { found: boolean }) {
  const half = "M0 26c8 0 10 6 10 11s-3 9-5 11v3c9 2 16 3 18 10l8 32c1 5-6 7-8 2l-7-24-1 15 2 34";
  return (
    <svg className={found ? "motion-outline found" : "motion-outline"} viewBox="-45 0 90 120" aria-hidden>
      <path d={half} />
      <path d={half} transform="scale(-1 1)" />
    </svg>
  );
}
