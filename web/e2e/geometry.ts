import { join } from "node:path";
import { expect, type Page } from "@playwright/test";

/** Checks that the table is laid out cleanly, and keeps a picture of it in the folder that SHOTS names, if it is set. */
export async function expectTidy(page: Page, picture?: string) {
  if (picture && process.env.SHOTS) await page.screenshot({ path: join(process.env.SHOTS, `${picture}.png`) });
  await expect.poll(() => layoutFaults(page), { timeout: 3_000, message: picture }).toEqual([]);
}

/** Lists whatever on the table needs scrolling, is cut off, overlaps something else or has its corner covered. */
export function layoutFaults(page: Page) {
  return page.evaluate(() => {
    const all = (selector: string) =>
      [...document.querySelectorAll<HTMLElement>(selector)].filter((element) => element.checkVisibility());
    const name = (element: Element) => `${element.className} "${element.ariaLabel ?? element.textContent}"`;
    const faults: string[] = [];
    const slack = 2;

    const [cloth] = all(".cloth");
    if (!cloth) return ["there is no table"];
    for (const scroller of [document.documentElement, cloth, ...all(".prompt, .game-board")]) {
      const spare = Math.max(
        scroller.scrollHeight - scroller.clientHeight,
        scroller.scrollWidth - scroller.clientWidth,
      );
      if (spare > slack) faults.push(`${scroller.className || "the page"} overflows by ${spare}`);
    }

    const parts = all(
      ".felt :is(.playing-card, .plate, .status > *, figcaption, .prompt, .news li, .game-board, .centre .fact, .sorting)",
    ).map((element) => ({ element, box: element.getBoundingClientRect() }));
    const frame = cloth.getBoundingClientRect();
    for (const [i, { element, box }] of parts.entries()) {
      const margins = [box.left - frame.left, box.top - frame.top, frame.right - box.right, frame.bottom - box.bottom];
      if (Math.min(...margins, innerHeight - box.bottom, innerWidth - box.right) < -slack)
        faults.push(`${name(element)} is cut off`);

      for (const other of parts.slice(0, i)) {
        const share = (selector: string) => element.closest(selector)?.contains(other.element);
        const tuckedBehindName = share(".place-setting") && element.matches(".held .back");
        if (share(".cards") || share(".prompt") || tuckedBehindName) continue;
        const across = Math.min(box.right, other.box.right) - Math.max(box.left, other.box.left);
        const down = Math.min(box.bottom, other.box.bottom) - Math.max(box.top, other.box.top);
        if (across > slack && down > slack) faults.push(`${name(element)} overlaps ${name(other.element)}`);
      }
    }

    for (const corner of all(".felt [data-card] > svg > .corner > text")) {
      const { x, y, width, height } = corner.getBoundingClientRect();
      const card = corner.closest("[data-card]");
      const onTop = document.elementFromPoint(x + 0.75 * width, y + height / 2);
      if (card && !card.contains(onTop)) faults.push(`the corner of ${name(card)} is covered`);
    }
    for (const text of all(".near .held .playing-card .text")) {
      if (text.scrollHeight > text.clientHeight + slack) faults.push(`${name(text)} is cut short`);
    }
    return faults;
  });
}
