import { expect, type Page } from "@playwright/test";
import { Facilitator, reading, stationOf } from "./facilitator";
import { screens } from "./tables";
import { test } from "./webcam";

/** Points the camera at a station of the print page, with the cells around it in view. */
async function aim(paper: Page, film: string, station: string) {
  const code = paper.locator(".cell", { hasText: station }).locator(".station-code");
  const { x, y } = await code.evaluate((code) => {
    const { x, y, width, height } = code.getBoundingClientRect();
    return { x: x + scrollX + width / 2, y: y + scrollY + height / 2 };
  });
  const clip = { x: Math.round(x - 80), y: Math.round(y - 60), width: 160, height: 120 };
  await paper.screenshot({ path: film, type: "jpeg", fullPage: true, clip });
}

test("twin: a scan of the printed board confirms a station, and infers no move", async ({ visitor, film }) => {
  const { page: paper } = await visitor("Printer", { deviceScaleFactor: 4, viewport: { width: 794, height: 600 } });
  await paper.emulateMedia({ media: "print" });
  await paper.goto("/print/library-walk?option.LENGTH=10");
  await aim(paper, film, "Bridge");
  const phone = await Facilitator.start(await visitor("Teacher", { ...screens.phone, permissions: ["camera"] }));
  const dialog = phone.page.getByRole("dialog");
  await phone.tap("Check positions", "Scan its station");
  await expect(dialog).toContainText("printed with other settings");
  await phone.tap("Tap instead");

  await paper.goto("/print/library-walk");
  await aim(paper, film, "Bridge");
  await phone.tap("Scan its station");
  await expect(dialog).toContainText(reading("Ann's pawn: Bridge (7)"));
  await phone.report("Gate");
  await expect(phone.alert).toContainText(reading("Bridge (7) on paper, Gate (1) on screen"));
  await expect(stationOf(phone, "Ann")).toHaveText("Gate");
  expect((await phone.events()).slice(3)).toMatchObject([{ type: "PAUSED", positions: { p1: 7, p2: 1 } }]);

  // This is how a browser meets a page that came over plain HTTP.
  await phone.page.evaluate(() => Reflect.deleteProperty(Navigator.prototype, "mediaDevices"));
  await phone.tap("Fix the paper", "Scan its station");
  await expect(dialog.getByRole("alert")).toContainText("browsers offer one only over HTTPS");
});
