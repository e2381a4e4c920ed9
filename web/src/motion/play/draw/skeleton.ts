import type { JointName } from "../input/joints";
import { type Frame, line, mint, oval } from "./pen";

const bones: [JointName, JointName][] = [
  ["leftShoulder", "rightShoulder"],
  ["leftHip", "rightHip"],
  ...(["left", "right"] as const).flatMap((side): [JointName, JointName][] => [
    ["nose", `${side}Eye`],
    [`${side}Eye`, `${side}Ear`],
    [`${side}Shoulder`, `${side}Elbow`],
    [`${side}Elbow`, `${side}Wrist`],
    [`${side}Shoulder`, `${side}Hip`],
    [`${side}Hip`, `${side}Knee`],
    [`${side}Knee`, `${side}Ankle`],
  ]),
];

/** Shows the player what the model sees. */
export function paintSkeleton({ pen, viewport: { unit }, figure }: Frame) {
  for (const [from, to] of bones) {
    const [a, b] = [figure[from], figure[to]];
    if (a && b) line(pen, `${mint}b0`, unit * (from === "nose" || to.endsWith("Ear") ? 0.003 : 0.008), [a, b]);
  }
  for (const [name, { x, y }] of Object.entries(figure)) {
    oval(pen, "#fff", x, y, unit * (/nose|Eye|Ear/.test(name) ? 0.004 : 0.011));
  }
}
