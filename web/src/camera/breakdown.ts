/** A reason why the camera, or what reads it, cannot begin or go on. Each has its own words. */
export class Breakdown extends Error {
  constructor(
    readonly reason: "denied" | "noCamera" | "cameraBusy" | "cameraLost" | "modelFailed",
    cause?: unknown,
  ) {
    super(reason, { cause });
  }
}
