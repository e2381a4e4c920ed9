import { expect, type Page } from "@playwright/test";
import axe from "axe-core";

/** What axe finds on the page by some rules, or by all. */
export async function violations(page: Page, rules?: string[]) {
  // Loading axe costs as much as a run, so a page keeps it.
  if (await page.evaluate(() => !("axe" in window))) await page.evaluate(axe.source);
  return page.evaluate(async (runOnly) => {
    const loaded = (window as unknown as { axe: typeof axe }).axe;
    const found = await loaded.run({ runOnly, resultTypes: ["violations"], selectors: false });
    return found.violations.map(({ id, impact, nodes }) => ({
      serious: impact === "serious" || impact === "critical",
      text: `${id}: ${nodes.map(({ html }) => html.slice(0, 120))}`,
    }));
  }, rules);
}

/** Checks that the page does not scroll sideways, and that axe finds nothing serious by one rule, or by all. */
export async function expectAccessible(page: Page, rule?: string) {
  const found = await violations(page, rule ? [rule] : undefined);
  expect(found.filter(({ serious }) => serious)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
}
