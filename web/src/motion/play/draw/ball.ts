import type { BallScene, Marker } from "../games/ball";
import { fence } from "../games/course";
import { clamp, type Point } from "../geometry";
import { award, burst } from "./effects";
import { around, type Frame, gold, line, oval, type Pen, polar, roundness, shape, turn } from "./pen";

/** The lawn is seen from this far behind the ball, and as far ahead of it as that. */
const behind = 1.3;
const ahead = 14;
const stripe = 0.4;

/** Finds a place of the course on the stage, with the size there of one length. */
type Project = (place: Point) => Point & { unit: number };

/** The lawn fills the lower part of the picture, and the player looks over it. */
export function paintBall(frame: Frame, scene: BallScene) {
  const { pen, viewport, clockMs } = frame;
  const { rules, course } = scene;
  const leadMs = clockMs - scene.clockMs;
  const { place, velocity } = scene.ball;
  const ball = { x: clamp(place.x + velocity.x * leadMs, -fence, fence), y: place.y + velocity.y * leadMs };
  const project: Project = ({ x, y }) => {
    const nearness = behind / (behind + y - ball.y);
    const unit = viewport.unit * 1.1 * nearness;
    return {
      x: viewport.left + viewport.width / 2 + (x - ball.x * 0.6) * unit,
      y: viewport.top + viewport.height * (0.4 + 0.44 * nearness),
      unit,
    };
  };
  paintLawn(frame, scene, project, ball.y);

  const standing = (at: Point, radius: number, paint: () => void) => ({ at, radius, paint });
  const posts = Array.from({ length: 16 }, (_, n) => (Math.floor(ball.y / 0.8) + n) * 0.8);
  const bumpedMs = Math.min(...scene.obstacles.map(({ hitAtMs = -Infinity }) => clockMs - hitAtMs));
  const things = [
    ...posts.flatMap((y) =>
      [-1, 1].map((side) => standing({ x: side * (fence + 0.12), y }, 0.07, () => paintTree(pen))),
    ),
    ...[-1, 1].map((side) => standing({ x: side * fence, y: course.length }, 0.06, () => paintFlag(pen, -side))),
    ...scene.obstacles.map((bush) => standing(bush.place, rules.obstacleRadius, () => paintBush(frame, bush))),
    ...scene.targets
      .filter(({ state }) => state === "active")
      .map((star) => standing(star.place, rules.targetRadius, () => paintStar(frame))),
    standing(ball, rules.ballRadius, () => paintRolling(frame, ball, rules.ballRadius, bumpedMs)),
  ].filter(({ at }) => at.y > ball.y - behind / 2 && at.y < ball.y + ahead);
  for (const { at, radius, paint } of things.sort((a, b) => b.at.y - a.at.y)) {
    const spot = project(at);
    around(pen, spot, spot.unit * radius, 0, () => {
      oval(pen, "#0003", 0, 0, 1.1, 0.35);
      paint();
    });
  }

  const above = project(ball);
  above.y -= above.unit * rules.ballRadius;
  for (const { id, hitAtMs = Infinity } of scene.targets) {
    burst(frame, above, clockMs - hitAtMs, [gold, "#fff3c4"], id);
    award(frame, above, clockMs - hitAtMs, `+${rules.pointsPerTarget}`, gold);
  }
  burst(frame, above, bumpedMs, ["#2c7a45", "#f27ba0"], 0);
  if (!scene.ball.onPath) paintClippings(frame, project(ball));
  paintLevel(frame, scene.leanX);
}

function paintLawn({ pen, viewport }: Frame, { rules, course }: BallScene, project: Project, from: number) {
  const first = Math.floor((from - 0.5) / (2 * stripe)) * 2 * stripe;
  const inSight = (y: number) => clamp(y, from - 0.5, from + ahead);
  const rowAt = (y: number) => project({ x: 0, y: inSight(y) }).y;
  const band = (ink: string | CanvasGradient, near: number, far: number) => {
    pen.fillStyle = ink;
    pen.fillRect(viewport.left, rowAt(far), viewport.width, rowAt(near) - rowAt(far));
  };
  band("#3f9d5a", first, Infinity);
  for (let y = first; y < from + ahead; y += 2 * stripe) band("#4aab64", y, y + stripe);

  // Nearby, where each length takes up more of the picture, the path is drawn in finer steps.
  const along = Array.from({ length: 70 }, (_, n) => from - 0.5 + (ahead + 0.5) * (n / 69) ** 2);
  const edge = (offset: number) => along.map((y) => project({ x: course.middle(y) + offset, y }));
  const ribbon = (ink: string, half: number) => shape(pen, ink, [...edge(-half), ...edge(half).reverse()]);
  ribbon("#fff8e4", rules.pathWidth / 2 + 0.015);
  ribbon("#ecd29a", rules.pathWidth / 2);
  for (let y = first; y < from + ahead / 2; y += 2 * stripe) band("#0000000a", y + stripe, y + 2 * stripe);

  const square = fence / 7;
  for (let n = 0; n < 42 && course.length < from + ahead; n++) {
    const [column, row] = [n % 14, Math.floor(n / 14)];
    const corner = (right: number, up: number) =>
      project({ x: (column + right) * square - fence, y: course.length + (row + up) * square });
    shape(pen, (column + row) % 2 ? "#fff" : "#1d2420", [corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)]);
  }

  const haze = pen.createLinearGradient(0, rowAt(Infinity), 0, rowAt(from + 3));
  haze.addColorStop(0, "#d9f3dccc");
  haze.addColorStop(1, "#d9f3dc00");
  band(haze, from + 3, Infinity);
}

// What stands on the lawn is drawn with its foot at the origin, and a radius of 1.

function paintTree(pen: Pen) {
  oval(pen, "#6b4526", 0, -0.4, 0.2, 0.5);
  oval(pen, "#17603a", 0, -2.2, 0.9, 1.8);
  oval(pen, "#217a49", -0.22, -2.4, 0.55, 1.4);
}

function paintFlag(pen: Pen, toward: number) {
  const top = { x: 0, y: -6 };
  shape(pen, "#e8453c", [top, { x: 3 * toward, y: -5.1 }, { x: 0, y: -4.2 }]);
  line(pen, "#fff", 0.25, [{ x: 0, y: 0 }, top]);
}

function paintBush({ pen, clockMs, calm }: Frame, { hitAtMs = -Infinity }: Marker) {
  const sinceMs = clockMs - hitAtMs;
  if (!calm && sinceMs < 700) pen.rotate(0.3 * Math.sin(sinceMs / 45) * (1 - sinceMs / 700));
  for (const x of [-0.5, 0.5]) oval(pen, "#1b5e38", x, -0.5, 0.6);
  oval(pen, "#267a47", 0, -0.9, 0.72);
  for (let n = 1; n < 7; n++) {
    const { x, y } = polar(n * 2.4, 0.3 * Math.sqrt(n));
    oval(pen, "#f27ba0", x, y * 0.7 - 0.75, 0.11);
  }
}

function paintStar({ pen, clockMs, calm }: Frame) {
  pen.translate(0, -1.4 + (calm ? 0 : 0.15 * Math.sin(clockMs / 250)));
  oval(pen, "#fff3c477", 0, 0, 1.45);
  const points = Array.from({ length: 11 }, (_, n) => polar((turn * n) / 10 - turn / 4, n % 2 ? 0.52 : 1.1));
  line(pen, "#a86a00", 0.22, points);
  shape(pen, roundness(pen, "#fff09a", "#f5ae1c"), points);
}

function paintRolling({ pen, calm }: Frame, { x, y }: Point, radius: number, bumpedMs: number) {
  const hop = !calm && bumpedMs < 450 ? Math.sin((Math.PI * bumpedMs) / 450) : 0;
  pen.translate(0, -1 - 1.2 * hop);
  oval(pen, "#e8453c", 0, 0, 1);
  pen.clip();
  pen.save();
  pen.rotate(x / radius / 2);
  const rolled = (y / radius / 2) % Math.PI;
  oval(pen, "#fff", 0, 1.3 * Math.cos(rolled), 1.4, 0.1 + 0.28 * Math.sin(rolled));
  pen.restore();
  oval(pen, roundness(pen, "#ffffff44", "#40000077"), 0, 0, 1);
  oval(pen, "#fffa", -0.38, -0.48, 0.24, 0.14, -0.7);
}

/** Grass flies from a ball that has left the path, to show why it has slowed. */
function paintClippings({ pen, clockMs, calm }: Frame, at: Point & { unit: number }) {
  around(pen, at, at.unit, 0, () => {
    for (let n = 0; n < 12; n++) {
      const age = ((calm ? 0 : clockMs / 600) + n * 0.618) % 1;
      const x = (n % 2 ? 1 : -1) * (0.04 + age * (0.03 + n * 0.008));
      pen.globalAlpha = 1 - age ** 3;
      oval(pen, n % 3 ? "#c4f58a" : "#17603a", x, -0.3 * age * (1 - age), 0.013, 0.004, n + 6 * age);
    }
  });
}

/** A spirit level, to show how much of the lean is being taken up. */
function paintLevel({ pen, viewport }: Frame, leanX: number) {
  const at = { x: viewport.left + viewport.width / 2, y: viewport.top + viewport.height - viewport.unit * 0.04 };
  around(pen, at, viewport.unit * 0.16, 0, () => {
    line(pen, "#10251ab0", 0.24, [polar(turn / 2, 1), polar(0, 1)]);
    line(pen, "#fff8", 0.02, [polar(turn / 4, 0.08), polar(-turn / 4, 0.08)]);
    oval(pen, gold, leanX, 0, 0.09);
  });
}
