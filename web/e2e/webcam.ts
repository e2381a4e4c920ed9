import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type BrowserContextOptions, expect, type Page, type Request } from "@playwright/test";
import type { Joints } from "../src/motion/play/input/joints";
import { test as base } from "./fixtures";
import type { Player } from "./player";

const skin = "#d9a07e";
const hair = "#2a1a10";

/** One side of a person who faces the camera. The models take the drawing for the real thing. */
const half = `<path d="M25 340 32 480" stroke="#26324a" stroke-width="46"/>
  <path d="M58 180 95 245 120 310M0 130v35" fill="none" stroke="${skin}" stroke-width="26"/>
  <ellipse cx="126" cy="326" rx="13" ry="20" fill="${skin}"/>
  <path d="M-1 163 18 154 60 160 50 335H-1Z" fill="#b33"/><path d="M55 176 76 212" stroke="#b33" stroke-width="32"/>`;
const eye = `<ellipse cx="34" cy="104" rx="6" ry="10" fill="${skin}"/><ellipse cx="14" cy="98" rx="7" ry="4" fill="#fff"/>
  <circle cx="14" cy="98" r="4" fill="${hair}"/><path d="M7 90 22 89" stroke="${hair}" stroke-width="3"/>`;
const both = (side: string) => `${side}<g transform="scale(-1 1)">${side}</g>`;
const person = `${both(half)}<ellipse cy="88" rx="38" ry="42" fill="${hair}"/>
  <ellipse cy="103" rx="32" ry="40" fill="${skin}"/><ellipse cy="68" rx="30" ry="14" fill="${hair}"/>${both(eye)}
  <ellipse cy="113" rx="6" ry="4" fill="#b97c5e"/><ellipse cy="127" rx="11" ry="4" fill="#a04a45"/>`;

type Fixtures = {
  /** Opens a game's page for a stranger. Without a graphics card a large window is slow, so theirs is small. */
  atCamera: (mode: string, device?: BrowserContextOptions) => Promise<Witness>;
};

/** Tests whose browser has a camera, by Chromium's own means: it plays a file. */
export const test = base.extend<Fixtures, { film: string; filmed: undefined }>({
  film: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const folder = mkdtempSync(join(tmpdir(), "baize-camera-"));
      await use(join(folder, "film.mjpeg"));
      rmSync(folder, { recursive: true });
    },
    { scope: "worker" },
  ],

  launchOptions: [
    ({ launchOptions, film }, use) => {
      const camera = ["--use-fake-device-for-media-stream", `--use-file-for-fake-video-capture=${film}`];
      return use({
        ...launchOptions,
        args: [...(launchOptions.args ?? []), ...camera, "--use-fake-ui-for-media-stream"],
      });
    },
    { scope: "worker" },
  ],

  // The person stands off centre, so that a mirrored picture would show.
  filmed: [
    async ({ browser, film }, use) => {
      const studio = await browser.newPage({ viewport: { width: 640, height: 480 } });
      await studio.setContent(`<body style="margin: 0; background: #cfd3d0">
        <svg width="640" height="480" stroke-linecap="round" style="display: block; filter: blur(1px)">
        <g transform="translate(240)">${person}</g></svg>`);
      await studio.screenshot({ path: film, type: "jpeg" });
      await studio.close();
      await use(undefined);
    },
    { scope: "worker", auto: true },
  ],

  atCamera: async ({ visitor }, use) => {
    await use(async (mode, device = { viewport: { width: 640, height: 480 } }) => {
      const witness = new Witness(await visitor("Ann", { permissions: ["camera"], ...device }));
      await witness.page.addInitScript(watchDevices);
      await witness.page.goto(`/motion/play/${mode}`);
      return witness;
    });
  },
});

/** What a page has asked of the camera, and heard from the models. */
type Seen = { tracks: MediaStreamTrack[]; poses: { joints?: Joints; tookMs: number; atMs: number }[]; faces?: number };

declare global {
  var seen: Seen;
}

function watchDevices() {
  globalThis.seen = { tracks: [], poses: [] };
  // However slow the machine is, the page waits for each reply, and so sends nothing twice unasked.
  AbortSignal.timeout = () => new AbortController().signal;
  const { getUserMedia } = MediaDevices.prototype;
  MediaDevices.prototype.getUserMedia = async function (wanted) {
    const stream = await getUserMedia.call(this, wanted);
    seen.tracks.push(...stream.getTracks());
    return stream;
  };
  globalThis.Worker = class extends Worker {
    #askedAtMs?: number;
    constructor(url: URL, options: WorkerOptions) {
      super(url, options);
      this.addEventListener("message", ({ data }) => {
        if (this.#askedAtMs === undefined) return;
        if (options.name === "faces") seen.faces = data.found;
        else
          seen.poses.push({ joints: data.found, tookMs: performance.now() - this.#askedAtMs, atMs: performance.now() });
      });
    }
    override postMessage(message: unknown, transfer?: Transferable[] | StructuredSerializeOptions) {
      if (message instanceof ImageBitmap) this.#askedAtMs = performance.now();
      super.postMessage(message, transfer as Transferable[]);
    }
  } as typeof Worker;
}

/** A player at a camera game, and a record of all that their page and its workers send. */
export class Witness {
  readonly page: Page;
  readonly requests: Request[] = [];
  readonly sockets: string[] = [];

  constructor(readonly player: Player) {
    this.page = player.page;
    this.page.context().on("request", (request) => this.requests.push(request));
    this.page.on("websocket", (socket) => this.sockets.push(socket.url()));
  }

  get prompt() {
    return this.page.locator(".motion-prompt");
  }

  accept() {
    return this.player.button("Agree and turn on the camera").click();
  }

  tracks() {
    return this.page.evaluate(() => seen.tracks.map(({ readyState }) => readyState));
  }

  /** What has been written to the server, by the last word of each address. */
  get writes() {
    return this.requests
      .filter((request) => !["GET", "HEAD"].includes(request.method()))
      .map((request) => [request.url().split("/").at(-1), request.postDataJSON()]);
  }

  /** Checks that nothing went to another host, by a socket or in an address. Bodies are the caller's to check. */
  expectNothingSmuggled() {
    const known =
      /^\/(assets\/[\w.-]+|model\/[\w.]+|[\w-]+\.(js|svg)|motion\/play\/\w+|api\/(user|motion)\/[a-z0-9/-]{1,70})$/;
    const { origin } = new URL(this.page.url());
    const addresses = this.requests.map((request) => request.url().replace(origin, ""));
    expect(addresses.filter((address) => !known.test(address))).toEqual([]);
    expect(this.sockets).toEqual([]);
  }
}
