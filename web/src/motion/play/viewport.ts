import type { Point } from "./geometry";

export type Size = { width: number; height: number };

/** Where the camera's picture lies on the stage, in CSS pixels: whole, centred, and as in a mirror. */
export class Viewport {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
  /** The picture's shorter side. The configuration gives lengths as shares of it, so every screen plays alike. */
  readonly unit: number;

  constructor(picture: Size, stage: Size) {
    const scale = Math.min(stage.width / picture.width, stage.height / picture.height);
    this.width = picture.width * scale;
    this.height = picture.height * scale;
    this.left = (stage.width - this.width) / 2;
    this.top = (stage.height - this.height) / 2;
    this.unit = Math.min(this.width, this.height);
  }

  /** Finds a place in the unmirrored picture on the stage. Nothing else mirrors a point. */
  place({ x, y }: Point): Point {
    return { x: this.left + (1 - x) * this.width, y: this.top + y * this.height };
  }
}
