import { useEffect, useEffectEvent, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Wire } from "../../api/client";
import { Breakdown } from "../../camera/breakdown";
import { cameraOffered } from "../../camera/camera";
import { readStation } from "../../print/station";
import { scan } from "./scan";

type Props = { gameId: string; boards: Wire["Board"][]; board: string; onStation: (position: number) => void };

/** Reads the code of a station on one board. It says where a piece stands, and nothing of how it came there. */
export function Scanner({ gameId, boards, board, onStation }: Props) {
  const { t } = useTranslation();
  const video = useRef<HTMLVideoElement>(null);
  const [stray, setStray] = useState<"otherBoard" | "notStation">();
  const [trouble, setTrouble] = useState<Breakdown["reason"] | "insecure" | undefined>(
    cameraOffered() ? undefined : "insecure",
  );

  const onText = useEffectEvent((text: string) => {
    const station = readStation(text, gameId, boards);
    if (typeof station === "object" && station.board === board) onStation(station.index + 1);
    else setStray(station ? "otherBoard" : "notStation");
  });

  useEffect(() => {
    if (trouble || !video.current) return;
    const scanning = new AbortController();
    const fail = (error: unknown) =>
      scanning.signal.aborted || setTrouble(error instanceof Breakdown ? error.reason : "modelFailed");
    scan(video.current, scanning.signal, onText, fail).catch(fail);
    return () => scanning.abort();
  }, [trouble]);

  if (trouble) {
    return (
      <p role="alert" className="notice warning">
        {t(`scanner.${trouble}`)} {t("scanner.tapInstead")}
      </p>
    );
  }
  return (
    <>
      <video ref={video} className="twin-viewfinder" aria-label={t("scanner.view")} muted playsInline />
      <p role="status" className={stray ? "notice warning" : "muted"}>
        {t(`scanner.${stray ?? "aim"}`)}
      </p>
    </>
  );
}
