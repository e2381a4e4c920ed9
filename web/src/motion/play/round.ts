import { Breakdown } from "../../camera/breakdown";
import { openCamera } from "../../camera/camera";
import type { Session } from "../api";
import type { Result } from "./config";
import { Coordinator } from "./coordinator";
import { Renderer } from "./draw/renderer";
import { createGame } from "./factory";
import { consentToCamera, ResultGateway, startSession } from "./gateway";
import { loadModel } from "./input/model";
import { trackPoses } from "./input/pose";
import { Speaker } from "./sound";
import { type Status, statusOf } from "./status";
import { Viewport } from "./viewport";

/** How a round ended. It has a result if any of the game was played, and an error if something cut it short. */
export type Ending = { gateway?: ResultGateway; error?: unknown };

export type Screen = {
  video: HTMLVideoElement;
  canvas: HTMLCanvasElement;
  onStatus: (status: Status) => void;
  onEnd: (ending: Ending) => void;
};

/** One session's time in front of the camera. However it ends, one signal stops every track, worker and loop. */
export class Round {
  readonly speaker = new Speaker();
  readonly #stop = new AbortController();
  readonly #game: ReturnType<typeof createGame>;
  #coordinator?: Coordinator;
  #result?: Result;
  #status: Status = { phase: "asking" };
  #cuesPlayed = 0;

  constructor(
    private readonly session: Session,
    private readonly screen: Screen,
  ) {
    this.#game = createGame(session.mode, session.config, session.sessionId);
    this.#run().catch((error) => this.#end(error));
  }

  pause() {
    this.#coordinator?.pause();
  }

  resume() {
    this.#coordinator?.resume();
    keepAwake(this.#stop.signal);
  }

  /** Ends the round at the player's word, which also takes back their consent to the camera. */
  withdraw() {
    this.#end();
    this.#recordWithdrawal();
  }

  /** Ends the round because its page has gone. A result is still handed in. */
  leave() {
    this.#close();
  }

  async #run() {
    const { signal } = this.#stop;
    const { video } = this.screen;
    await openCamera(video, signal, (why) => this.#end(why));
    keepAwake(signal);
    this.#show({ phase: "loading" });
    const [pose, faces] = await Promise.all([loadModel("pose", signal), loadModel("faces", signal)]);
    await startSession(this.session);
    signal.throwIfAborted();

    const coordinator = this.#begin();
    await trackPoses(video, { pose, faces }, signal, (found) => coordinator.observe(found, performance.now()));
  }

  #begin() {
    const { signal } = this.#stop;
    const { video, canvas } = this.screen;
    const { config } = this.session;
    const { game, paint } = this.#game;
    const renderer = new Renderer(canvas, config.minConfidence);
    const measure = () => {
      const stage = { width: canvas.clientWidth, height: canvas.clientHeight };
      renderer.resize(stage);
      return new Viewport({ width: video.videoWidth, height: video.videoHeight }, stage);
    };
    const coordinator = new Coordinator(game, config, measure(), (result) => {
      this.#result = result;
      this.#end();
    });
    this.#coordinator = coordinator;

    const resize = () => coordinator.resize(measure());
    const watcher = new ResizeObserver(resize);
    watcher.observe(canvas);
    signal.addEventListener("abort", () => watcher.disconnect());
    video.addEventListener("resize", resize, { signal });
    document.addEventListener("visibilitychange", () => document.hidden && this.pause(), { signal });

    const draw = () => {
      if (signal.aborted) return;
      requestAnimationFrame(draw);
      const nowMs = performance.now();
      coordinator.watch(nowMs);
      renderer.draw({
        nowMs,
        viewport: coordinator.viewport,
        joints: coordinator.poseAt(nowMs)?.joints,
        clockMs: coordinator.clockAt(nowMs),
        running: coordinator.running,
        // While framing, the player needs to see all of themselves.
        paint: coordinator.phase === "framing" ? undefined : paint,
      });
      const snapshot = game.snapshot();
      for (const { sound, streak } of snapshot.cues.slice(this.#cuesPlayed)) this.speaker.play(sound, streak);
      this.#cuesPlayed = snapshot.cues.length;
      this.#show(statusOf(coordinator, snapshot, config));
    };
    draw();
    return coordinator;
  }

  #show(status: Status) {
    const before = this.#status;
    if (JSON.stringify(status) === JSON.stringify(before)) return;
    if (status.countdown && status.countdown !== before.countdown) this.speaker.play("tick");
    if (status.phase === "playing" && before.phase !== "playing") this.speaker.play("go");
    this.#status = status;
    this.screen.onStatus(status);
  }

  #end(error?: unknown) {
    if (this.#stop.signal.aborted) return;
    this.screen.onEnd({ gateway: this.#close(), error });
    if (error instanceof Breakdown && (error.reason === "denied" || error.reason === "cameraLost")) {
      this.#recordWithdrawal();
    }
  }

  #close() {
    if (this.#stop.signal.aborted) return;
    this.#stop.abort();
    this.#coordinator?.finish();
    if (this.#result?.status === "completed") this.speaker.play("hit", 6);
    this.speaker.close();
    if (!this.#result?.activeDurationMs) return;
    const gateway = new ResultGateway(this.session, this.#result);
    gateway.submitUnseen(); // The result screen asks again, and shows a failure.
    return gateway;
  }

  /** The camera is already off, whether or not the server comes to hear of it. */
  #recordWithdrawal() {
    consentToCamera(this.session, false).catch(() => {});
  }
}

/** Nobody touches the screen during a game, so a phone would turn it off. Hiding the page ends this, as it does play. */
async function keepAwake(signal: AbortSignal) {
  const lock = await navigator.wakeLock?.request().catch(() => undefined);
  if (signal.aborted) lock?.release();
  else signal.addEventListener("abort", () => lock?.release());
}
