import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { expectAccessible } from "./accessible";
import { phone, test } from "./fixtures";

test("a user downloads their data, and deletes their account", async ({ visitor }) => {
  const zelda = await visitor("Zelda", phone);
  const { page } = zelda;
  const data = { username: "Zelda", email: "zelda@example.org", password: "correct horse" };
  await page.request.post("/api/user/register", { data });
  await page.goto("/account");

  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download my data" }).click();
  expect(readFileSync(await (await download).path(), "latin1")).toMatch(/^PK.*account\.json/s);

  await zelda.button("Delete my account…").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Password").fill("a guess");
  await page.keyboard.press("Enter");
  await expect(dialog.getByRole("alert")).toContainText("password is wrong");
  await expectAccessible(page);

  await dialog.getByLabel("Password").fill(data.password);
  await zelda.button("Delete for good").click();
  await expect(page.getByRole("status").filter({ hasText: "Your account is deleted." })).toBeVisible();
  expect((await page.request.post("/api/user/login", { data })).status()).toBe(401);
});
