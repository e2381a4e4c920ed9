import { newestFrames, openCamera } from "../../camera/camera";

const rear = { facingMode: "environment", width: { ideal: 1280 }, height: { ideal: 720 } };

/** The side, in pixels, of the picture that is decoded. */
const side = 480;

/** How much of the frame's shorter side is read. The viewfinder marks it, and neighbouring stations fall outside. */
const share = 0.7;

/** Shows the rear camera in a video element, and reports each QR code in its middle until the signal aborts. */
export async function scan(
  video: HTMLVideoElement,
  signal: AbortSignal,
  onText: (text: string) => void,
  onLost: (why: Error) => void,
) {
  const [{ decodeQR }] = await Promise.all([import("qr/decode.js"), openCamera(video, signal, onLost, rear)]);
  const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
  const context = canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
  for await (const _ of newestFrames(video, signal)) {
    const { videoWidth: width, videoHeight: height } = video;
    const taken = Math.min(width, height) * share;
    context.drawImage(video, (width - taken) / 2, (height - taken) / 2, taken, taken, 0, 0, side, side);
    try {
      onText(decodeQR(context.getImageData(0, 0, side, side)));
    } catch {
      // Most frames have no code that can be read.
    }
  }
}
