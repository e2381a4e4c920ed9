import { execFileSync } from "node:child_process";
import { expect } from "@playwright/test";
import { expectAccessible } from "./accessible";
import { Facilitator, reading, stationOf } from "./facilitator";
import { test } from "./fixtures";
import { Remote } from "./remote";
import { binary } from "./server";
import { publish, screens } from "./tables";

const typesOf = (events: { type: string }[]) => events.map(({ type }) => type);

test("twin: point 1: a match survives a dead connection and a reload, and each rejection is explained", async ({
  visitor,
}) => {
  const phone = await Facilitator.start(
    await visitor("Teacher", screens.phone),
    "library-walk?option.LENGTH=10&option.CARDS=1",
  );
  const { page, pad } = phone;
  await phone.byHand("Ann", "Move", 4);
  await expect(phone.alert).toContainText("A move is 1 to 3 steps.");
  await phone.tap("OK", "Move 2", "Collect card");
  await expect(pad).toContainText(reading("Ann collects the card at the Garden"));
  await phone.tap("End turn");
  await expect(pad).toContainText("Move 1 to 3 steps");

  // The server takes a move, but its reply is lost with the connection.
  await phone.setLink("deaf");
  await phone.tap("Move 1");
  await expect.poll(async () => (await phone.events()).length).toBe(7);
  await phone.setLink("dead");
  await phone.byHand("Bo", "End turn");
  await phone.byHand("Bo", "Move", 3);
  await phone.byHand("Bo", "End turn");
  await page.reload();
  const waiting = page.getByRole("list", { name: "Not yet saved" }).getByRole("listitem");
  await expect(waiting).toHaveText(["Bo: move 1", "Bo: end turn", "Bo: move 3", "Bo: end turn"].map(reading));

  const before = phone.sent.length;
  await phone.setLink("sound");
  await expect(phone.alert).toContainText(reading("It is not Bo's turn, but Ann's."));
  await expect(phone.alert).toContainText(reading("were not sent: Bo: end turn"));
  expect(typesOf(phone.sent.slice(before))).toEqual(["MOVE", "END_TURN", "MOVE"]);
  expect(phone.sent[before]).toEqual(phone.sent[before - 1]);
  expect(typesOf(await phone.events()).slice(6)).toEqual(["MOVED", "TURN_ENDED"]);
  await expect(stationOf(phone, "Bo")).toHaveText("Fountain");

  await phone.tap("OK", "Skip", "Move 3", "End turn", "Move 1", "End turn", "Skip", "Move 3", "End turn");
  await phone.tap("Move 1", "End turn", "Skip", "Move 1");
  await expect(pad).toContainText(reading("Ann wins"));
  const { path } = await phone.downloadLog();
  expect(execFileSync(binary, ["replay", path], { encoding: "utf8" })).toMatch(reading("Ann wins"));

  await phone.menu("中文");
  await phone.button("被拒绝的录入").click();
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveText([
    /现在不该.*NOT_YOUR_TURN/,
    /每次只能走 1 到 3 步/,
  ]);
});

test("twin: no more than sixteen entries wait, and another tab delivers them once", async ({ visitor }) => {
  const phone = await Facilitator.start(await visitor("Teacher"));
  await expect(phone.button("Other move")).toBeEnabled();
  await phone.setLink("dead");
  for (let turn = 0; turn < 8; turn++) {
    await phone.byHand(turn % 2 ? "Bo" : "Ann", "Move", 1);
    await phone.byHand(turn % 2 ? "Bo" : "Ann", "End turn");
  }
  await expect(phone.pad).toContainText("16 entries are waiting.");
  await expect(phone.button("Other move")).toBeDisabled();

  const tab = await phone.page.context().newPage();
  await tab.goto("/twin");
  await tab.getByRole("link", { name: reading("Ann and Bo") }).click();
  await expect(tab.getByText("All saved")).toBeVisible();
  await phone.setLink("sound");
  await expect(phone.pad).toContainText("All saved");
  await expect(stationOf(phone, "Bo")).toHaveText("Pond");
  expect(await phone.events()).toHaveLength(19);
});

test("twin: point 9: a mismatch pauses play, both repairs work, and the big screen replays", async ({ visitor }) => {
  const phone = await Facilitator.start(await visitor("Teacher", screens.phone));
  const { page, pad } = phone;
  await phone.menu("Big screen");
  const link = await page.getByLabel("Link to the board").inputValue();
  await phone.button("Close").click();
  await phone.button("Menu").click();
  expect(link).toMatch(new RegExp(`/twin/board/${phone.id}$`));
  const room = await visitor("Projector");
  await room.page.goto(page.url());
  await expect(room.heading("This session is run from another device")).toBeVisible();
  await room.page.goto(link);

  await phone.tap("Move 2", "End turn", "Move 1", "End turn");
  await expect(pad).toContainText("Round 1 is over.");
  const earlier = await phone.events();
  await phone.tap("Check the pieces");
  await phone.report("Bridge", "Fountain");
  await expect(phone.alert).toContainText(reading("Ann's pawn: Bridge (7) on paper, Garden (3) on screen."));
  await expect(page.getByRole("list", { name: "Recent events" })).toContainText(reading("Ann moves 2, from the Gate"));
  await expect(pad.getByRole("button", { name: reading("Move 1") })).toHaveCount(0);
  await expect(room.region("Now showing")).toContainText("Paused");
  await expectAccessible(page);
  await phone.tap("Fix the paper");
  await phone.report("Garden", "Fountain");

  await phone.tap("Move 1");
  await expect(stationOf(phone, "Ann")).toHaveText("Bench");
  await phone.tap("Check positions");
  await phone.report("Pond", "Fountain");
  await phone.tap("Correct the record");
  await page.getByLabel("Reason").fill("I tapped 1 for 2");
  await phone.tap("Record the correction", "Collect card");
  await expect(room.moves.first()).toHaveText(reading("Ann collects the card at the Pond"));
  await expect(room.moves.nth(2)).toHaveText(reading("Reason: I tapped 1 for 2"));
  const events = await phone.events();
  expect(events.slice(0, 7)).toEqual(earlier);
  expect(typesOf(events.slice(7)).join(" ")).toBe("PAUSED VERIFIED MOVED PAUSED CORRECTED VERIFIED CARD_COLLECTED");

  await room.page.getByLabel("Live or replay").selectOption("Replay round 1");
  await expect(stationOf(room, "Ann")).toHaveText("Gate");
  await room.page.getByRole("slider").fill("1");
  await phone.tap("End turn");
  await expect(stationOf(room, "Ann")).toHaveText("Garden");
  await expectAccessible(room.page);
  await room.button("Back to live").click();
  await expect(stationOf(room, "Ann")).toHaveText("Pond");
  await expect(room.region("Now showing")).toContainText(reading("Bo to move"));
});

test("twin: point 11: a move is recorded from paper, or proposed and confirmed", async ({ visitor }) => {
  const teacher = await visitor("Teacher", screens.phone);
  const phone = new Facilitator(teacher.name, teacher.page);
  const { page, pad } = phone;
  const addresses: string[] = [];
  page.on("request", (request) => addresses.push(request.url(), request.headers().referer ?? ""));
  await page.goto("/twin/new/library-walk");
  await page.getByLabel("Stations on the track").selectOption("14");
  await page.getByLabel("Roll a die for each move").selectOption("True");
  await expect(phone.link("Print with these settings")).toHaveAttribute(
    "href",
    "/print/library-walk?players=2&option.LENGTH=14&option.DICE=True",
  );
  const opened = page.waitForResponse("**/api/twin/sessions");
  await phone.begin();
  await expect(page.locator(".felt .cell")).toHaveCount(14);

  await phone.button("2").click();
  await phone.tap("Move 2", "Screen proposes");
  await expect(pad.getByRole("status").last()).toHaveText(/Ann.*(collect card|end turn)/);
  const collects = (await pad.getByRole("status").last().innerText()).includes("collect");
  expect((await phone.events()).slice(3)).toMatchObject([
    { type: "ROLLED", value: 2 },
    { type: "MOVED", to: 3 },
  ]);
  await phone.tap("Done on paper");
  await expect.poll(async () => (await phone.events())[5]?.type).toBe(collects ? "CARD_COLLECTED" : "TURN_ENDED");

  const { facilitatorToken } = (await (await opened).json()).data;
  expect([...addresses, page.url(), await page.content()].filter((text) => text.includes(facilitatorToken))).toEqual(
    [],
  );
});

test("twin: any open game is followed by taps on its board, and a hidden one is refused", async ({ visitor }) => {
  const phone = await Facilitator.start(await visitor("Teacher", screens.phone), "tic-tac-toe");
  for (const index of [0, 3, 1, 4, 2]) await phone.page.locator(`button.cell[value="${index}"]`).click();
  await expect(phone.pad).toContainText(reading("Ann wins"));

  await phone.page.goto("/twin/new/hearts");
  await expect(phone.heading("This game cannot be followed on a phone")).toBeVisible();
  await expect(phone.page.getByRole("main")).toContainText(/hid.*hand/s);
  await phone.page.goto(`/twin/board/${"0".repeat(32)}`);
  await expect(phone.page.getByRole("main")).toContainText("There is no such session.");
});

const depot = `game("Depot", players = 2)
yard = grid(2, 2, crate = None)
stock = zone(cards(rank = [1, 2, 3]), seen_by = EVERYONE)
sold = zone(seen_by = EVERYONE)
def main():
    p = players[0]
    ask(p, "Haul", action("haul", origin = one_of(yard), target = one_of(yard)))
    move(ask(p, "Sell", action("sell", goods = pick(stock, 2))).goods, sold)
    ask(p, "Throw", action("throw"))
    announce("thrown", "{who} throws {total}", who = p, total = roll(6) + roll(6))
    ask(p, "Rest", action("rest"))
`;

test("twin: cells, cards and several dice are entered, over a link that is busy and then silent", async ({
  visitor,
}) => {
  const teacher = await visitor("Teacher", screens.phone);
  const { page } = teacher;
  const author = new Remote(page.request);
  await author.call("user/guest", { username: "Teacher" });
  await page.clock.install();
  const phone = await Facilitator.start(teacher, await publish(author, { design: depot }));
  await phone.setLink("busy");
  for (const index of [1, 2]) await page.locator(`button.cell[value="${index}"]`).click();
  await expect.poll(() => phone.sent.length).toBeGreaterThan(4);
  await phone.setLink("sound");
  await expect(phone.pad).toContainText("Sell");
  expect(phone.sent[4]).toEqual(phone.sent[3]);

  await phone.tap("Other move");
  for (const index of [0, 2]) await page.getByRole("checkbox").nth(index).check();
  await phone.button("Enter").click();
  await phone.button("4").click();
  await phone.setLink("deaf");
  await phone.button("5").click();
  await expect.poll(() => phone.lost).toBeGreaterThan(0);
  await phone.setLink("sound");
  await page.clock.fastForward(9_000);
  await expect(phone.pad).toContainText(reading("Ann throws 9"));
  await expect(phone.pad).toContainText("All saved");
  expect(phone.sent.at(-1)).toEqual(phone.sent.at(-2));
  expect((await phone.events()).slice(3)).toMatchObject([
    { origin: 2, target: 3 },
    { cards: ["1", "3"] },
    { total: 9 },
  ]);
});
