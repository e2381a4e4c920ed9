import { expect } from "@playwright/test";
import type { Session } from "../src/motion/api";
import { BaduanjinGame } from "../src/motion/play/games/baduanjin";
import { BallGame } from "../src/motion/play/games/ball";
import { FruitGame } from "../src/motion/play/games/fruit";
import { body, corners, exercise, slice, steer } from "../src/motion/play/testing/actor";
import { Rig } from "../src/motion/play/testing/rig";
import { expectAccessible } from "./accessible";
import { phone } from "./fixtures";
import { framesPerSecond, Puppet } from "./puppet";
import { test, type Witness } from "./webcam";

/** Goes as far as the framing guide, with a puppet for a player. */
async function begin(ann: Witness) {
  const puppet = await Puppet.attach(ann.page);
  const started = ann.page.waitForResponse("**/start");
  await ann.accept();
  const session: Session = (await (await started).json()).data;
  await puppet.ready();
  return { puppet, ...session };
}

async function history({ page }: Witness, query = ""): Promise<Session[]> {
  return (await (await page.request.get(`/api/motion/history${query}`)).json()).data.sessions;
}

/** Saves a guest's result by signing up, and gives it as the server then lists it. */
async function save(ann: Witness) {
  expect(await ann.tracks()).toEqual(["ended"]);
  await ann.page.getByLabel("Keep this result in my account").check();
  ann.expectNothingSmuggled();
  await ann.player.button("Sign in to save").click();
  const form = ann.page.getByRole("dialog").getByRole("region").last();
  const name = `Ann ${crypto.randomUUID().slice(0, 8)}`;
  await form.getByRole("textbox").first().fill(name);
  await form.getByLabel(/e-?mail/i).fill(`${name.slice(4)}@example.org`);
  await form.getByLabel("Password").fill("correct horse battery");
  await form.getByRole("button").click();
  await expect(ann.page.getByText("Saved to your history.")).toBeVisible();
  const sessions = await history(ann);
  expect(sessions).toHaveLength(1);
  return sessions[0]?.result;
}

const failure = { status: 500, json: { code: 500, message: "Something went wrong.", data: { reason: "internal" } } };

/** Whether the browser would ask before closing the page. */
function asksToStay({ page }: Witness) {
  return page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
}

const frames = (count: number, joints = body()) => Array(count).fill(joints);

test("the ball is played to a saved result: four targets and the finish make 90", async ({ atCamera }) => {
  const ann = await atCamera("ball");
  const { puppet, config, sessionId } = await begin(ann);
  const rig = new Rig(new BallGame(config), config, sessionId, framesPerSecond);
  rig.play(() => steer(rig.scene, 3));

  await puppet.show(rig.track.splice(0, 6));
  await expect(ann.prompt).toContainText("Keep upright and still");
  await puppet.show(rig.track.splice(0, 20));
  await expect(ann.prompt).toHaveText("2");
  await puppet.show(rig.track);
  await expect(ann.player.heading("Well done!")).toBeFocused();
  await expect(ann.page.getByText("90 points")).toBeVisible();
  expect(await save(ann)).toMatchObject({ status: "completed", score: 90, ball: { targetsHit: 4, reachedEnd: true } });
});

test("fruit is played to a saved result: twenty cuts make 200, though the first try to send it fails", async ({
  atCamera,
}) => {
  const ann = await atCamera("fruit");
  const { puppet, config, sessionId } = await begin(ann);
  const rig = new Rig(new FruitGame(config), config, sessionId, framesPerSecond);
  rig.play(() => slice(rig.scene, rig.coordinator.activeMs, 20));

  await ann.page.route("**/results/fruit", (route) => route.fulfill(failure));
  await puppet.show(rig.track);
  await expect(ann.player.result).toContainText("Your result has not been recorded");
  await expect(ann.player.button("Sign in to save")).toBeHidden();
  await expect.poll(() => asksToStay(ann)).toBe(true);
  await ann.page.unroute("**/results/fruit");
  await ann.player.button("Send again").click();
  await expect(ann.page.getByText("200 points")).toBeVisible();
  await expect.poll(() => asksToStay(ann)).toBe(false);

  const summary = { cutCount: 20, missCount: 52, maxCombo: 20 };
  const times = { activeDurationMs: 60_000, trackingDurationMs: 60_000 };
  const sent = ["fruit", { mode: "fruit", status: "completed", ...times, score: 200, summary }];
  expect(ann.writes.slice(4)).toEqual([sent, sent]);
  expect(await save(ann)).toMatchObject({ score: 200, fruit: summary });
});

test("Baduanjin is done to a saved result, on a phone: eight stages and no score", async ({ atCamera }) => {
  const ann = await atCamera("baduanjin", phone);
  const { puppet, config, sessionId } = await begin(ann);
  const rig = new Rig(new BaduanjinGame(config), config, sessionId, framesPerSecond);
  rig.play(() => exercise(rig.scene));

  await puppet.show(rig.track.splice(0, 65));
  await expect(ann.player.region("What to do")).toContainText(/Press both palms.*Stage 3 of 8/);
  await expect(ann.prompt).toHaveText("Hold it there");
  await puppet.show(rig.track);
  const forms = [{ completedStages: 4 }, { completedStages: 4 }];
  expect(await save(ann)).toMatchObject({ status: "completed", score: null, baduanjin: { forms } });
});

test("each trouble stops the clock with a message of its own, and taking back the permission ends the game", async ({
  atCamera,
}) => {
  const ann = await atCamera("fruit");
  const { puppet } = await begin(ann);
  const clock = ann.page.locator(".motion-scoreboard .time dd");
  const idle = body({ wrists: corners });
  await puppet.show(frames(62, idle));
  await expect(clock).toHaveText("0:58");

  await puppet.show(frames(7, body({ unsure: ["leftWrist", "rightWrist"] })));
  await expect(ann.prompt).toContainText("Show your hands");
  await puppet.show([null]);
  await expect(ann.prompt).toContainText("Step into the picture");
  await puppet.wait(1000);
  await expect(ann.prompt).toContainText("Waiting for the picture");
  await ann.page.evaluate(() => Object.assign(globalThis.puppet, { faces: 2 }));
  await puppet.show(frames(25, idle));
  await expect(ann.prompt).toContainText("One player at a time");

  await puppet.show(frames(10, idle), 4);
  await expect(ann.prompt).toContainText("This device is too slow");
  await puppet.show(frames(10, idle));
  await expect(ann.prompt).toContainText("This device is too slow");
  await ann.player.button("Try again").click();
  await puppet.wait(0);
  await expect(ann.prompt).toContainText("Keep upright");
  await ann.page.keyboard.press("Space");
  await puppet.wait(0);
  await expect(ann.prompt).toContainText("Paused");
  await expect(clock).toHaveText("0:58");
  await expectAccessible(ann.page);

  await ann.page.route("**/results/fruit", (route) => route.fulfill(failure));
  await ann.page.context().clearPermissions();
  await expect(ann.player.result).toContainText(/Stopped early.*The camera was turned off.*not been recorded/);
  expect(await ann.tracks()).toEqual(["ended"]);
  await expect.poll(() => ann.writes).toContainEqual(["consent", { camera: false }]);

  // A result that could not be sent is not given up by moving on.
  await ann.page.unroute("**/results/fruit");
  await ann.player.button("Play again").click();
  await expect.poll(() => history(ann, "?unsaved=true")).toMatchObject([{ state: "aborted" }]);
  await expect.poll(() => ann.tracks()).toEqual(["ended", "live"]);
  await ann.player.link("All camera games").click();
  await expect.poll(() => ann.tracks()).toEqual(["ended", "ended"]);
});
