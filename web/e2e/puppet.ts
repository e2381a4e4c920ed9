import type { Page } from "@playwright/test";
import type { Joints } from "../src/motion/play/input/joints";
import type { Answer } from "../src/motion/play/input/protocol";

export const framesPerSecond = 10;

/** A frame's joints, or null if there is nobody in it. */
export type Track = (Joints | null | undefined)[];

declare global {
  var puppet: { faces: number; play: (track: Track, everyMs: number) => Promise<void>; wait: (ms: number) => void };
}

/**
 * Puts scripted joints in place of the model's, on a clock that only the test moves. It stands in for what the browser
 * offers the page (workers, frames and their times), so all of the page's own code runs as it is.
 */
export class Puppet {
  private constructor(private readonly page: Page) {}

  static async attach(page: Page) {
    await page.evaluate(standIn);
    return new Puppet(page);
  }

  /** Waits until the page is waiting for its first frame. */
  async ready() {
    await this.page.locator(".motion-outline").waitFor();
    await this.page.locator("video").evaluate((video: HTMLVideoElement) => {
      video.pause(); // Nothing looks at it, and showing it is slow.
      // The page learns its size in real time, and loses a frame to that. It must not be one of a track's.
      return new Promise<void>((resolve) => new ResizeObserver(() => resolve()).observe(video));
    });
  }

  /** Shows the page these frames, at so many a second. */
  show(track: Track, rate = framesPerSecond) {
    // As text, since Playwright is slow to send so many objects.
    const frames = [JSON.stringify(track), 1000 / rate] as const;
    return this.page.evaluate(([text, everyMs]) => puppet.play(JSON.parse(text), everyMs), frames);
  }

  /** Lets time pass with no frame. */
  wait(durationMs: number) {
    return this.page.evaluate((ms) => puppet.wait(ms), durationMs);
  }
}

function standIn() {
  const waiting: VideoFrameRequestCallback[] = [];
  const drawing: (() => void)[] = [];
  let joints: Track[number];
  let nowMs = Math.ceil(performance.now());
  performance.now = () => nowMs;
  globalThis.puppet = {
    faces: 1,
    async play(track, everyMs) {
      for (const [n, frame] of track.entries()) {
        nowMs += everyMs;
        joints = frame;
        for (const call of waiting.splice(0)) call(nowMs, {} as VideoFrameCallbackMetadata);
        await scheduler.yield(); // by when the page has had the models' answers
        // Drawing takes most of the time, so it is rare until the end.
        if (n % 50 === 0 || n >= track.length - 2) puppet.wait(0);
      }
    },
    wait(ms) {
      nowMs += ms;
      for (const call of drawing.splice(0)) call();
    },
  };
  HTMLVideoElement.prototype.requestVideoFrameCallback = (call) => waiting.push(call);

  class Model {
    onmessage = (_event: { data: Answer }) => {};
    constructor(
      _url: URL,
      private readonly options: WorkerOptions,
    ) {}
    postMessage() {
      const found = this.options.name === "faces" ? puppet.faces : (joints ?? undefined);
      queueMicrotask(() => this.onmessage({ data: { found } }));
    }
    terminate() {}
  }
  Object.assign(globalThis, {
    Worker: Model,
    createImageBitmap: async () => ({}),
    requestAnimationFrame: (call: () => void) => drawing.push(call),
  });
}
