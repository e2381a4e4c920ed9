import { Breakdown } from "./breakdown";

/** The model shrinks each frame to far less than this, so more would only cost time. */
const wanted = { facingMode: "user", width: { ideal: 640 }, height: { ideal: 480 }, frameRate: { ideal: 30 } };

/** Browsers offer a camera only to pages that came by HTTPS, or from the same computer. */
export function cameraOffered() {
  return "mediaDevices" in navigator;
}

/**
 * Shows the camera in a video element until the signal aborts, which stops every track.
 * It calls onLost if the camera is unplugged, or the permission is taken back.
 */
export async function openCamera(
  video: HTMLVideoElement,
  signal: AbortSignal,
  onLost: (why: Breakdown) => void,
  constraints: MediaTrackConstraints = wanted,
) {
  const stream = await navigator.mediaDevices.getUserMedia({ video: constraints }).catch((error: DOMException) => {
    throw new Breakdown(reasonFor(error), error);
  });
  const close = () => {
    for (const track of stream.getTracks()) track.stop();
    video.srcObject = null;
  };
  // The player may have left while the browser was asking.
  if (signal.aborted) close();
  signal.throwIfAborted();
  signal.addEventListener("abort", close);

  const lose = () => onLost(new Breakdown("cameraLost"));
  for (const track of stream.getTracks()) track.addEventListener("ended", lose, { signal });
  // Not every browser ends a track when its permission goes, nor can every one be asked about it.
  const permission = await navigator.permissions.query({ name: "camera" }).catch(() => undefined);
  permission?.addEventListener("change", () => permission.state !== "granted" && lose(), { signal });

  signal.throwIfAborted();
  video.srcObject = stream;
  await video.play().catch((error) => {
    throw new Breakdown("cameraBusy", error);
  });
}

function reasonFor({ name }: DOMException) {
  if (name === "NotAllowedError" || name === "SecurityError") return "denied";
  return name === "NotFoundError" ? "noCamera" : "cameraBusy";
}

/** The time of a video's newest frame, whenever the reader is ready for one. Frames that it missed are gone. */
export async function* newestFrames(video: Pick<HTMLVideoElement, "requestVideoFrameCallback">, signal: AbortSignal) {
  let newest: number | undefined;
  let wake = () => {};
  const note = (atMs: number) => {
    if (signal.aborted) return;
    newest = atMs;
    wake();
    video.requestVideoFrameCallback(note);
  };
  video.requestVideoFrameCallback(note);
  signal.addEventListener("abort", () => wake());

  while (!signal.aborted) {
    const atMs = newest;
    newest = undefined;
    if (atMs !== undefined) yield atMs;
    else await new Promise<void>((resolve) => (wake = resolve));
  }
}
