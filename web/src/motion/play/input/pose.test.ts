import { afterEach, beforeEach, expect, test, vi } from "vitest";
import type { Pose } from "./joints";
import { type Models, trackPoses } from "./pose";

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal("createImageBitmap", async () => ({}));
});

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

/** Tracks a camera that has a frame every 20 ms. */
function track(models: Partial<Models>) {
  const requestVideoFrameCallback = (call: (atMs: number) => void) => setTimeout(() => call(performance.now()), 20);
  const video = { requestVideoFrameCallback } as unknown as HTMLVideoElement;
  const stop = new AbortController();
  const poses: (Pose & { ageMs: number })[] = [];
  const done = trackPoses(
    video,
    { pose: async () => undefined, faces: async () => 1, ...models },
    stop.signal,
    (pose) => poses.push({ ...pose, ageMs: performance.now() - pose.capturedAtMs }),
  );
  return { poses, stop, done };
}

test("a slow model has one frame at a time, always the newest, and so builds no backlog", async () => {
  const pose = vi.fn(() => new Promise<undefined>((resolve) => setTimeout(() => resolve(undefined), 330)));
  const { poses } = track({ pose });
  await vi.advanceTimersByTimeAsync(33_100);
  expect(poses).toHaveLength(100);
  expect(pose).toHaveBeenCalledTimes(101);
  expect(Math.max(...poses.map(({ ageMs }) => ageMs))).toBeLessThanOrEqual(330 + 20);
});

test("a fast model sees each frame once, and aborting ends every loop", async () => {
  const { poses, stop, done } = track({});
  await vi.advanceTimersByTimeAsync(1000);
  stop.abort();
  await done;
  await vi.advanceTimersByTimeAsync(1000);
  expect([poses.length, vi.getTimerCount()]).toEqual([50, 0]);
});

test("a second face counts once it has been seen twice running", async () => {
  const counts = [1, 2, 1, 1, 2, 2, 1];
  const { poses } = track({ faces: async () => counts.shift() ?? 1 });
  await vi.advanceTimersByTimeAsync(8000);
  expect(poses.filter(({ people }) => people > 1)).toHaveLength(50);
});
