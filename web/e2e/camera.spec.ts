import { expect } from "@playwright/test";
import { jointNames } from "../src/motion/play/input/joints";
import { expectAccessible } from "./accessible";
import { Player } from "./player";
import { test, Witness } from "./webcam";

/** The models load and look in real time, which on a very busy machine is a long time. */
const patiently = { timeout: 180_000 };

test("acceptance 4: the real model finds joints, none of which leave the page, and withdrawal stops it all", async ({
  atCamera,
}) => {
  const ann = await atCamera("ball");
  await expect(ann.player.heading("Your camera stays private")).toBeVisible();
  await expectAccessible(ann.page);
  expect([await ann.tracks(), ann.writes]).toEqual([[], []]);

  await ann.accept();
  const found = () => ann.page.evaluate(() => seen.poses.flatMap(({ joints }) => joints ?? []));
  await expect.poll(async () => (await found()).length, patiently).toBeGreaterThan(4);
  const joints = (await found()).at(-1);
  expect(Object.keys(joints ?? {})).toEqual(jointNames);
  // Where they were drawn. The person's left is on the right of the unmirrored picture.
  const near = (x: number, y: number) => ({ x: expect.closeTo(x / 640, 1), y: expect.closeTo(y / 480, 1) });
  expect(joints).toMatchObject({ nose: near(240, 113), leftShoulder: near(298, 176), rightWrist: near(120, 310) });
  expect(joints?.leftShoulder.confidence).toBeGreaterThan(0.9);
  await expect.poll(() => ann.page.evaluate(() => seen.faces), patiently).toBe(1);

  // The page may not compile code, and its workers, which may, can reach only the server.
  const scripts = ann.requests.filter((request) => /model\.worker|play\/ball/.test(request.url()));
  const policies = await Promise.all(scripts.map(async (request) => (await request.response())?.headers()));
  expect(policies.map((headers) => headers?.["content-security-policy"]?.includes("unsafe-eval"))).toEqual([
    false,
    true,
    true,
  ]);
  expect([await ann.tracks(), ann.page.workers().length]).toEqual([["live"], 2]);

  await ann.player.button("Stop and turn off the camera").click();
  expect(await ann.tracks()).toEqual(["ended"]);
  await expect.poll(() => ann.page.workers().length).toBe(0);
  await expect.poll(() => ann.writes).toContainEqual(["consent", { camera: false }]);

  ann.expectNothingSmuggled();
  expect(ann.requests.map((request) => request.url())).toContainEqual(expect.stringContaining("landmark_lite.tflite"));
  // If the test was slow to stop it, the game has begun, and has a result. The tests of play check those.
  expect(ann.writes.filter(([name]) => name !== "ball")).toEqual([
    ["guest", { username: expect.any(String) }],
    ["sessions", { sessionId: expect.stringMatching(/^[\da-f-]{36}$/), mode: "ball" }],
    ["consent", { camera: true }],
    ["start", null],
    ["consent", { camera: false }],
  ]);
});

test("acceptance 4: when the browser denies the camera, the page says so and loads no model", async ({
  playwright,
  launchOptions,
  server,
}) => {
  const args = ["--disable-gpu", "--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream=deny"];
  await using browser = await playwright.chromium.launch({ ...launchOptions, args });
  const ann = new Witness(new Player("Ann", await browser.newPage()));
  await ann.page.goto(`${server.url}/motion/play/fruit`);
  await ann.accept();
  await expect(ann.player.alert).toContainText("The browser did not allow the camera");
  await expect.poll(() => ann.writes).toContainEqual(["consent", { camera: false }]);
  expect(ann.requests.filter((request) => request.url().includes("model.worker"))).toEqual([]);
});

test("an absent or busy camera, and a failing or missing model, each have their message", async ({ atCamera }) => {
  const ann = await atCamera("fruit");
  for (const [name, message] of [
    ["NotFoundError", "No camera was found"],
    ["NotReadableError", "would not start"],
  ] as const) {
    await ann.page.evaluate((name) => {
      navigator.mediaDevices.getUserMedia = () => Promise.reject(new DOMException("", name));
    }, name);
    await ann.accept();
    await expect(ann.player.alert).toContainText(message);
  }

  await ann.page.reload();
  await ann.page.context().route("**/model/*.wasm", (route) => route.abort());
  await ann.accept();
  await expect(ann.player.alert).toContainText("The pose model could not run", patiently);
  expect(await ann.tracks()).toEqual(["ended"]);

  await ann.page.route("**/model/*", (route) => route.fulfill({ status: 404 }));
  await ann.page.reload();
  await expect(ann.player.alert).toContainText(/built without the pose model.*make run/);
  await expect(ann.player.button("Agree and turn on the camera")).toBeHidden();
});
