import { serverUrl } from "../../../api/client";
import { Breakdown } from "../../../camera/breakdown";
import type { Answer, Findings, ModelName, Question } from "./protocol";

/** Looks at one frame. It must not be called again until it has answered. */
export type Model<Name extends ModelName> = (frame: ImageBitmap) => Promise<Findings[Name]>;

/** Whether the server says that it was built without the models. */
export async function modelIsMissing() {
  return (await fetch(serverUrl("model/pose.js"), { method: "HEAD" })).status === 404;
}

/** Loads a model in a worker of its own, which ends when the signal aborts. */
export async function loadModel<Name extends ModelName>(model: Name, signal: AbortSignal): Promise<Model<Name>> {
  signal.throwIfAborted();
  const worker = new Worker(new URL("./model.worker.ts", import.meta.url), { name: model });
  let fail = (_cause: unknown) => {};
  signal.addEventListener("abort", () => {
    worker.terminate();
    fail(signal.reason);
  });

  const ask = (question: Question) =>
    new Promise<Findings[Name]>((resolve, reject) => {
      signal.throwIfAborted();
      fail = (cause) => reject(new Breakdown("modelFailed", cause));
      worker.onerror = fail;
      worker.onmessage = ({ data }: MessageEvent<Answer>) =>
        "failure" in data ? fail(data.failure) : resolve(data.found as Findings[Name]);
      worker.postMessage(question, "model" in question ? [] : [question]);
    });

  await ask({ model, folder: serverUrl("model/").href });
  return ask;
}
