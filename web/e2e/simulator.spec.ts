import { expect } from "@playwright/test";
import { expectAccessible } from "./accessible";
import { phone, test } from "./fixtures";

test("the battle simulator answers each change to a siege", async ({ guest }) => {
  const { page } = await guest("Tactician", phone);
  await page.goto("/world/simulator");
  const verdict = page.getByRole("heading", { name: /The city falls in/ });
  const share = async () => Number(/[\d.]+/.exec(await verdict.innerText()));
  const unaided = await share();
  await expect(page.getByText("Attacker: 5,000 →")).toBeVisible();

  const attacker = page.getByRole("group", { name: "Attacker", exact: true });
  await attacker.getByText("Traits and equipment").click();
  await attacker.getByLabel("Tool").selectOption("Ram");
  await expect.poll(share).toBeGreaterThan(unaided);

  await page.getByLabel("Battles").fill("10001");
  await expect(page.getByLabel("Battles")).toHaveAccessibleDescription("From 1 to 10,000");
  await page.getByLabel("Battles").fill("200");
  await page.getByRole("button", { name: "Add a defender" }).click();
  const second = page.getByRole("group", { name: "Defender 2" });
  await second.getByLabel("Troops").fill("90000");
  await expect(verdict).toHaveText("The city falls in 0.0% of battles");
  await expect(page.getByText("200 battles")).toBeVisible();

  await second.getByLabel("Rice").fill("900");
  await expect(second.getByText("Too little rice to fight")).toBeVisible();
  await page.getByText("The first battle, blow by blow").click();
  await expect(page.getByRole("cell", { name: "Defender 1" }).first()).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("button", { name: "Remove defender 2" }).click();
  await expect(second).toBeHidden();
});
