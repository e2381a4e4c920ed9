import type { Joints } from "./joints";

/** What each model tells about a frame: one person's joints, or the number of faces. */
export type Findings = { pose: Joints | undefined; faces: number };

export type ModelName = keyof Findings;

/** A worker is first told which model to load, and from which folder. Frames follow. */
export type Question = { model: ModelName; folder: string } | ImageBitmap;

/** Every question has one answer. */
export type Answer = { found?: Findings[ModelName] } | { failure: string };
