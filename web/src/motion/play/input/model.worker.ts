// Runs one MediaPipe model, away from the thread that draws. The server gives this script a Content-Security-Policy
// of its own, which lets the models compile code but reach no other host.

import type { FaceDetection } from "@mediapipe/face_detection";
import type { InputImage, NormalizedLandmarkList, Pose } from "@mediapipe/pose";
import type { JointName, Joints } from "./joints";
import type { Answer, Findings, ModelName, Question } from "./protocol";

declare function importScripts(url: string): void;

/** The libraries announce themselves as globals. */
const library = globalThis as unknown as { Pose: typeof Pose; FaceDetection: typeof FaceDetection };

const landmarkNumbers: Record<JointName, number> = {
  nose: 0,
  leftEye: 2,
  rightEye: 5,
  leftEar: 7,
  rightEar: 8,
  leftShoulder: 11,
  rightShoulder: 12,
  leftElbow: 13,
  rightElbow: 14,
  leftWrist: 15,
  rightWrist: 16,
  leftHip: 23,
  rightHip: 24,
  leftKnee: 25,
  rightKnee: 26,
  leftAnkle: 27,
  rightAnkle: 28,
};

/** The libraries do not document this. Without it, a device with no graphics card takes seconds for a frame. */
const onProcessor = { useCpuInference: true };

let model: Pose | FaceDetection;
let found: Findings[ModelName];

function pose(folder: string) {
  importScripts(`${folder}pose.js`);
  const pose = new library.Pose({ locateFile: (file) => folder + file });
  pose.setOptions({ modelComplexity: 0, ...onProcessor });
  pose.onResults(({ poseLandmarks, image }) => {
    found = poseLandmarks && named(poseLandmarks);
    release(image);
  });
  return pose;
}

function faces(folder: string) {
  importScripts(`${folder}face_detection.js`);
  const faces = new library.FaceDetection({ locateFile: (file) => folder + file });
  faces.setOptions({ model: "full", ...onProcessor });
  faces.onResults(({ detections, image }) => {
    found = detections.length;
    release(image);
  });
  return faces;
}

function named(landmarks: NormalizedLandmarkList) {
  const joints = Object.entries(landmarkNumbers).map(([name, number]) => {
    const { x = 0, y = 0, visibility = 0 } = landmarks[number] ?? {};
    return [name, { x, y, confidence: visibility }];
  });
  return Object.fromEntries(joints) as Joints;
}

/** Each result comes with a copy of the frame, which would otherwise wait for the garbage collector. */
function release(image: unknown) {
  if (image instanceof ImageBitmap) image.close();
}

/** The libraries' own support for workers does not work. All that they want of a page is a canvas and script tags. */
function imitatePage() {
  class Script extends EventTarget {
    src = "";
    setAttribute(name: string, value: string) {
      if (name === "src") this.src = value;
    }
  }
  const document = {
    createElement: (tag: string) => (tag === "canvas" ? new OffscreenCanvas(1, 1) : new Script()),
    addEventListener() {},
    body: {
      appendChild(script: Script) {
        importScripts(script.src);
        script.dispatchEvent(new Event("load"));
      },
    },
  };
  Object.assign(globalThis, { window: globalThis, document });
}

async function look(frame: ImageBitmap) {
  found = undefined;
  try {
    await model.send({ image: frame as unknown as InputImage });
  } finally {
    frame.close();
  }
  return found;
}

async function answer(question: Question) {
  if (question instanceof ImageBitmap) return look(question);
  imitatePage();
  model = { pose, faces }[question.model](question.folder);
  await model.initialize();
  // The first frame takes seconds, which would count against the device if it were a real one.
  await look(await createImageBitmap(new ImageData(64, 64)));
}

function fail(reason: unknown) {
  postMessage({ failure: String(reason) } satisfies Answer);
}

addEventListener("message", ({ data }: MessageEvent<Question>) => {
  answer(data).then((found) => postMessage({ found } satisfies Answer), fail);
});

// A download that fails within the libraries is not passed on to their caller.
addEventListener("unhandledrejection", ({ reason }) => fail(reason));
