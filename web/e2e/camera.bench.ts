import { expect } from "@playwright/test";
import { test } from "./webcam";

const watchMs = 15_000;
const phone = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true };

/** Chromium throttles only a page's own thread. So each frame is held back until a worker's is as many times slower. */
function throttleWorkers(slowdown: number) {
  const { postMessage } = Worker.prototype;
  const tookMs = new WeakMap<Worker, number>();
  Worker.prototype.postMessage = function (this: Worker, ...message: [unknown, Transferable[]]) {
    const send = () => {
      const sentAtMs = performance.now();
      const note = () => message[0] instanceof ImageBitmap && tookMs.set(this, performance.now() - sentAtMs);
      this.addEventListener("message", note, { once: true });
      Reflect.apply(postMessage, this, message);
    };
    setTimeout(send, (slowdown - 1) * (tookMs.get(this) ?? 0));
  } as typeof postMessage;
}

function at(share: number, values: number[]) {
  return values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))]?.toFixed(0);
}

for (const [name, device, slowdown] of [
  ["desktop", {}, 1],
  ["emulated phone, 2 times slower", phone, 2],
  ["emulated phone, 4 times slower", phone, 4],
] as const) {
  for (const mode of ["ball", "fruit"]) {
    test(`acceptance 8: ${mode}, ${name}`, async ({ atCamera }) => {
      const ann = await atCamera(mode, { ...device, reducedMotion: "no-preference" });
      const { page } = ann;
      if (slowdown > 1) {
        const devTools = await page.context().newCDPSession(page);
        await devTools.send("Emulation.setCPUThrottlingRate", { rate: slowdown });
        await page.evaluate(throttleWorkers, slowdown);
      }
      await ann.accept();
      const acceptedAtMs = await page.evaluate(() => performance.now());
      await expect(page.locator(".motion-prompt:is(.playing, .tooSlow)")).toBeVisible({ timeout: 120_000 });

      const { poses, frames, firstAtMs, playedSeconds } = await page.evaluate(async (watchMs) => {
        const secondsLeft = () => {
          const [minutes, seconds] =
            document.querySelector(".motion-scoreboard .time dd")?.textContent.split(":") ?? [];
          return Number(minutes) * 60 + Number(seconds);
        };
        const [from, before, frames] = [seen.poses.length, secondsLeft(), [performance.now()]];
        while (performance.now() - (frames[0] ?? 0) < watchMs) frames.push(await new Promise(requestAnimationFrame));
        const poses = seen.poses.slice(from).map(({ tookMs }) => tookMs);
        return { poses, frames, firstAtMs: seen.poses[0]?.atMs ?? Number.NaN, playedSeconds: before - secondsLeft() };
      }, watchMs);

      const rate = ({ length }: unknown[]) => ((length * 1000) / watchMs).toFixed(1);
      const gaps = frames.slice(1).map((stamp, n) => stamp - (frames[n] ?? 0));
      const told = await page.locator(".motion-prompt.tooSlow").isVisible();
      console.log(`${mode}, ${name}:
  first pose after ${((firstAtMs - acceptedAtMs) / 1000).toFixed(1)} s
  ${rate(poses)} poses a second, each taking a median of ${at(0.5, poses)} ms, 95% within ${at(0.95, poses)} ms
  ${rate(gaps)} frames drawn a second, 95% within ${at(0.95, gaps)} ms of the last
  ${playedSeconds} of ${watchMs / 1000} s played${told ? ", and told that the device is too slow" : ""}`);
    });
  }
}
