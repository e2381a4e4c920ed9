import { expect } from "@playwright/test";
import { test } from "./fixtures";

test("the way to a first table takes under 200 KB of script", async ({ visitor }) => {
  const ann = await visitor("Ann");
  await ann.page.goto("/");
  await ann.playNow("Hearts");
  await expect(ann.prompt).toBeVisible();

  const sizes = await ann.page.evaluate(() =>
    (performance.getEntriesByType("resource") as PerformanceResourceTiming[])
      .filter(({ name }) => name.endsWith(".js"))
      .map(({ encodedBodySize }) => encodedBodySize),
  );
  const sent = sizes.reduce((sum, size) => sum + size, 0);
  console.log(`${sizes.length} scripts, ${sent} bytes as sent`);
  expect(sent).toBeGreaterThan(50_000); // React alone is more, so less means that something went uncounted
  expect(sent).toBeLessThan(200_000);
});
