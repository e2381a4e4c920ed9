import type { Page } from "@playwright/test";
import type { Joints } from "../src/motion/play/input/joints";
import type { Answer } from "../src/motion/play/input/protocol";

export const framesPerSecond = 10;

/** A frame's joints, or null if there is nobody in it. */
export type Track = (Joints | null | undefined)[];

declare global {
  var puppet: { track: Track; faces: number; showFrame: () => void; draw: () => void };
}

/**
 * Puts scripted joints in place of the model's, on a clock that the test moves. It stands in for what the browser
 * offers the page (workers and video frames), so all of the page's own code runs as it is.
 */
export class Puppet {
  private constructor(private readonly page: Page) {}

  static async attach(page: Page) {
    await page.clock.install();
    await page.evaluate(standIn);
    await page.evaluate(neverGiveUp); // The clock has brought time limits of its own.
    return new Puppet(page);
  }

  /** Stops the clock, once the page is waiting for its first frame. */
  async ready() {
    await this.page.locator(".motion-outline").waitFor();
    await this.page.locator("video").evaluate((video: HTMLVideoElement) => {
      video.pause(); // Nothing looks at it, and showing it is slow.
      // The page learns its size in real time, and loses a frame to that. It must not be one of a track's.
      return new Promise<void>((resolve) => new ResizeObserver(() => resolve()).observe(video));
    });
    await this.page.clock.pauseAt((await this.page.evaluate(() => Date.now())) + 60_000);
  }

  /** Shows the page these frames, at so many a second. Drawing takes most of the time, so it is rare until the end. */
  async show(track: Track, rate = framesPerSecond) {
    // As text, since Playwright is slow to send so many objects.
    await this.page.evaluate(
      ([text, everyMs]) => {
        puppet.track = JSON.parse(text);
        for (const n of puppet.track.keys()) setTimeout(puppet.showFrame, (n + 1) * everyMs);
        const endMs = puppet.track.length * everyMs;
        for (let agoMs = 0; agoMs < endMs; agoMs += agoMs < 250 ? 25 : 2000) setTimeout(puppet.draw, endMs - agoMs);
      },
      [JSON.stringify(track), 1000 / rate] as const,
    );
    await this.page.clock.runFor((track.length * 1000) / rate);
  }

  /** Lets time pass with no frame. */
  async wait(durationMs: number) {
    await this.page.clock.runFor(durationMs);
    await this.page.evaluate(() => puppet.draw());
  }
}

/** Has a page wait for each reply however slow the machine is, so that it sends nothing twice unasked. */
export function neverGiveUp() {
  Object.defineProperty(AbortSignal, "timeout", { value: () => new AbortController().signal });
}

function standIn() {
  const waiting: VideoFrameRequestCallback[] = [];
  const drawing: (() => void)[] = [];
  let joints: Track[number];
  globalThis.puppet = {
    track: [],
    faces: 1,
    draw() {
      for (const call of drawing.splice(0)) call();
    },
    showFrame() {
      joints = puppet.track.shift();
      for (const call of waiting.splice(0)) call(performance.now(), {} as VideoFrameCallbackMetadata);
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
