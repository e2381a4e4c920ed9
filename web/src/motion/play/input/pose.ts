import { newestFrames } from "../../../camera/camera";
import type { Pose } from "./joints";
import type { Model } from "./model";

/** People come and go slowly, and counting them costs nearly as much as finding a pose. */
const countEveryMs = 1000;

export type Models = { pose: Model<"pose">; faces: Model<"faces"> };

/**
 * Reports poses until the signal aborts or a model fails. Each model has one frame at a time, and then takes the
 * newest, so a slow one falls no further behind than its own delay.
 */
export async function trackPoses(
  video: HTMLVideoElement,
  models: Models,
  signal: AbortSignal,
  onPose: (pose: Pose) => void,
) {
  let people = 0;

  async function findJoints() {
    for await (const capturedAtMs of newestFrames(video, signal)) {
      const joints = await models.pose(await createImageBitmap(video));
      onPose({ capturedAtMs, people, joints });
    }
  }

  async function countPeople() {
    let dueAtMs = 0;
    let before = 0;
    for await (const capturedAtMs of newestFrames(video, signal)) {
      if (capturedAtMs < dueAtMs) continue;
      dueAtMs = capturedAtMs + countEveryMs;
      const faces = await models.faces(await createImageBitmap(video));
      // A face that is seen only once may be a trick of the light.
      people = Math.min(faces, before);
      before = faces;
    }
  }

  await Promise.all([findJoints(), countPeople()]);
}
