/** The joints of a pose. Left and right are the person's own. */
export const jointNames = [
  "nose",
  "leftEye",
  "rightEye",
  "leftEar",
  "rightEar",
  "leftShoulder",
  "rightShoulder",
  "leftElbow",
  "rightElbow",
  "leftWrist",
  "rightWrist",
  "leftHip",
  "rightHip",
  "leftKnee",
  "rightKnee",
  "leftAnkle",
  "rightAnkle",
] as const;

export type JointName = (typeof jointNames)[number];

export const sides = ["left", "right"] as const;

export type Side = (typeof sides)[number];

/** A place in the unmirrored picture, from 0 to 1 each way, and how sure of it the model is. */
export type Joint = { x: number; y: number; confidence: number };

export type Joints = Record<JointName, Joint>;

/** What was seen in one frame. It has no joints if nobody was. */
export type Pose = { capturedAtMs: number; people: number; joints?: Joints };

export function eachJoint(make: (name: JointName) => Joint) {
  return Object.fromEntries(jointNames.map((name) => [name, make(name)])) as Joints;
}
