import { readFileSync } from "node:fs";
import { expect, type Locator, type Page } from "@playwright/test";
import decodeQR from "qr/decode.js";
import type { Wire } from "../src/api/client";
import { readStation } from "../src/print/station";
import { expectAccessible } from "./accessible";
import { test, wildCard } from "./fixtures";
import { type Box, type PdfPage, readPdf } from "./pdf";
import { Remote } from "./remote";
import { publish, screens, sitDown, testGame } from "./tables";

const printButton = (page: Page) => page.getByRole("button", { name: "Print, or save as PDF" });
const twinLink = (page: Page) => page.getByRole("link", { name: "Keep the record on a phone" });

async function open(page: Page, path: string) {
  await page.goto(`/print/${path}`);
  await expect(printButton(page)).toBeEnabled();
}

/** Publishes a game as a new guest, and opens its print page. */
async function openOwn(page: Page, game: Parameters<typeof publish>[1] & { introduction?: string }) {
  const author = new Remote(page.request);
  await author.call("user/guest", { username: "Ann" });
  await open(page, await publish(author, game));
}

async function toPdf(page: Page) {
  return readPdf(await page.pdf({ preferCSSPageSize: true }));
}

const tenths = (length: number) => Math.round(length * 10) / 10;
const distinct = (lengths: number[]) => [...new Set(lengths.map(tenths))].sort((a, b) => a - b);

/** Where a page's cut marks say to cut. */
function cutsOf({ lines }: PdfPage) {
  const marks = (long: "width" | "height", thin: "width" | "height") =>
    lines.filter((line) => tenths(line[long]) === 5 && line[thin] < 0.001);
  return {
    xs: distinct(marks("height", "width").map(({ left }) => left)),
    ys: distinct(marks("width", "height").map(({ top }) => top)),
  };
}

/** The cards that a page draws. A browser rounds their size to a pixel, which is a quarter of a millimetre. */
function cardsOf({ rectangles }: PdfPage) {
  return rectangles.filter(({ width, height }) => Math.abs(width - 63) < 0.14 && Math.abs(height - 88) < 0.14);
}

for (const [paper, width, height] of [
  ["A4", 210, 297],
  ["Letter", 215.9, 279.4],
] as const) {
  test(`print: on ${paper} cards are cut to 63 by 88 mm, and each back lies behind its card`, async ({ visitor }) => {
    const { page } = await visitor("Ann");
    await openOwn(page, testGame("scripts"));
    await page.getByLabel("Paper").selectOption(paper);
    await expect(page.getByRole("status")).toContainText("4 sheets.");
    const pages = await toPdf(page);

    // The board, the five cards and the pieces each have a back, so that no front is printed on another's.
    expect(pages.map((page) => cardsOf(page).length > 0)).toEqual([false, false, true, true, false, false, false]);
    for (const page of pages)
      expect([page.width, page.height]).toEqual([expect.closeTo(width, 0), expect.closeTo(height, 0)]);
    const [front, back] = pages.slice(2) as [PdfPage, PdfPage];
    const { xs, ys } = cutsOf(front);
    expect(xs.map((x) => tenths(x - Math.min(...xs)))).toEqual([0, 63, 126, 189]);
    expect(ys.map((y) => tenths(y - Math.min(...ys)))).toEqual([0, 88, 176]);

    const expectAt = (cards: Box[], corners: number[][]) => {
      const near = ({ left, top }: Box, [x = 0, y = 0]: number[]) => Math.hypot(left - x, top - y) < 0.15;
      expect(corners.filter((corner) => !cards.some((card) => near(card, corner)))).toEqual([]);
      expect(cards.filter((card) => !corners.some((corner) => near(card, corner)))).toEqual([]);
    };
    const corners = [0, 1, 2, 3, 4].map((i) => [xs[i % 3] ?? 0, ys[Math.floor(i / 3)] ?? 0] as const);
    const behind = (right: number) => corners.map(([x, y]) => [width - x - 63 + right, y]);
    expectAt(
      cardsOf(front),
      corners.map((corner) => [...corner]),
    );
    expectAt(cardsOf(back), behind(0));

    await page.getByText("Do the backs miss the fronts?").click();
    await page.getByLabel("Right, in mm").fill("1.5");
    expectAt(cardsOf((await toPdf(page))[3] as PdfPage), behind(1.5));
  });
}

/** Each station's name and number, with its column and row as they are seen. */
async function stationsOf(board: Locator) {
  const cells = await board.locator(".cell").evaluateAll((cells) =>
    cells.map((cell) => ({
      name: `${cell.querySelector(".count")?.textContent} ${cell.querySelector("small")?.textContent}`,
      x: Math.round(cell.getBoundingClientRect().x),
      y: Math.round(cell.getBoundingClientRect().y),
    })),
  );
  const [xs, ys] = [distinct(cells.map(({ x }) => x)), distinct(cells.map(({ y }) => y))];
  return cells.map(({ name, x, y }) => `${name} at ${xs.indexOf(x)},${ys.indexOf(y)}`);
}

/** Photographs the page as it is printed, and reads the code on each cell. */
async function scan(page: Page) {
  await page.emulateMedia({ media: "print" });
  const photo = await page.screenshot({ fullPage: true, clip: { x: 0, y: 0, width: 794, height: 1123 } });
  const patches = await page.evaluate(async (photo) => {
    const whole = await createImageBitmap(new Blob([Uint8Array.from(atob(photo), (byte) => byte.charCodeAt(0))]));
    const canvas = new OffscreenCanvas(whole.width, whole.height).getContext("2d");
    canvas?.drawImage(whole, 0, 0);
    return [...document.querySelectorAll(".station-code")].map((code) => {
      const box = code.getBoundingClientRect();
      const side = Math.round(box.width * devicePixelRatio);
      const pixels = canvas?.getImageData(box.x * devicePixelRatio, box.y * devicePixelRatio, side, side).data;
      return { width: side, height: side, data: new Uint8Array(pixels ?? []) };
    });
  }, photo.toString("base64"));
  return patches.map((patch) => decodeQR(patch));
}

test("print: point 11: station names and positions match between print and screen", async ({ visitor }) => {
  const ann = await visitor("Ann");
  const [own] = await sitDown(ann, "library-walk", { options: { LENGTH: "14" } });
  const onDesktop = await stationsOf(ann.page.getByRole("figure"));
  await ann.page.setViewportSize(screens.phone.viewport);
  await expect.poll(() => stationsOf(ann.page.getByRole("figure"))).toEqual(onDesktop);
  expect(onDesktop).toEqual(expect.arrayContaining(["1 Gate at 0,0", "7 Bridge at 4,2", "14 Library at 0,1"]));

  const { page } = await visitor("Teacher", { deviceScaleFactor: 2 });
  await page.goto("/games/library-walk");
  await page.getByLabel("Stations on the track").selectOption("14");
  await expect(twinLink(page)).toHaveAttribute("href", "/twin/new/library-walk?players=2&option.LENGTH=14");
  await page.getByRole("link", { name: "Print and play" }).click();
  await expect(printButton(page)).toBeEnabled();
  await expectAccessible(page);
  const codes = await scan(page);
  expect(await stationsOf(page.getByRole("figure"))).toEqual(onDesktop);

  const { boards } = await own.look();
  expect(codes.map((code) => readStation(code, "library-walk", boards))).toEqual(
    onDesktop.map((_, index) => ({ board: "path", index })),
  );
  const shorter = await own.call<Wire["Kit"]>("rules/kit?ruleId=library-walk");
  expect(readStation(codes[0] ?? "", "library-walk", shorter.boards)).toBe("other board");
});

/** The texts of the sheets that do not show in full. */
function clipped(page: Page) {
  return page
    .locator(".sheets :is(.name, .text, .cell > small, h2)")
    .evaluateAll((texts) =>
      texts
        .filter((text) => text.scrollHeight > text.clientHeight + 1 || text.scrollWidth > text.clientWidth + 1)
        .map((text) => text.textContent),
    );
}

test("print: Chinese, Korean and Arabic are whole, and run their own way", async ({ visitor }) => {
  const { page } = await visitor("Ann", screens.phone);
  await openOwn(page, { ...testGame("scripts"), name: "三语 세 언어 ثلاث لغات", introduction: "每人摸一张牌。" });
  await expectAccessible(page);
  await page.emulateMedia({ media: "print" });
  expect(await clipped(page)).toEqual([]);
  await expect(page.getByText("اسحب 2 من البطاقات")).toHaveCSS("direction", "rtl");
  await expect(page.getByText("카드를 두 장 뽑고")).toHaveCSS("direction", "ltr");
  await expect(page.getByRole("region", { name: "Rules" })).toContainText("每人摸一张牌。");
});

test("print: the longest bundled rules take one page, and saving ink keeps every card", async ({ visitor }) => {
  const { page } = await visitor("Ann", { locale: "en-US" });
  await open(page, "guandan");
  await expect(page.getByLabel("Paper")).toHaveValue("Letter");
  await page.getByLabel("Save ink").check();
  await expect(page.locator(".back").first()).toHaveCSS("background-image", "none");
  await page.getByLabel("Backs on the cards").uncheck();
  await expect(page.locator(".playing-card")).toHaveCount(108);
  await expect(page.getByRole("status")).toContainText("13 sheets.");
  const pages = await toPdf(page);
  await expect(twinLink(page)).toHaveCount(0);
  expect(pages.map((page) => cutsOf(page).ys.length)).toEqual([...Array(12).fill(4), 0]);
});

test("print: a large board is tiled, with each cell on one sheet", async ({ visitor }) => {
  const { page } = await visitor("Ann");
  await openOwn(page, {
    design: `game("Stones", players = 2)
board = grid(12, 12, stone = None)
def main():
    for turn in range(30):
        ask(players[turn % 2], "Place", action("place", at = one_of([c for c in board if not c.stone]))).at.stone = players[turn % 2]
`,
  });
  await expect(page.getByRole("region", { name: /^Board/ })).toHaveCount(4);
  const labels = await page.locator(".cell > small").allTextContents();
  expect([labels.length, new Set(labels).size]).toEqual([144, 144]);
  await expect(page.locator(".disc")).toHaveCount(30);
  expect(await toPdf(page)).toHaveLength(6);
});

test("print: a WildCard game is printed too", async ({ visitor }) => {
  const { page } = await visitor("Ann");
  await openOwn(page, { design: JSON.parse(readFileSync(wildCard("war.json"), "utf8")) });
  await expect(page.locator("[data-kind=cards] .playing-card")).toHaveCount(40);
  await expect(page.getByRole("region", { name: "Rules" })).toContainText(/Player 2.*5 cards, face down/);
});
