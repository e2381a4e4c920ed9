/** The style sheets size each of these by the CSS variable --shrink. */
const texts = ".playing-card :is(.name, .text, .wordy, .footnote), .cell > small, .cell > b, .disc > b, .written";

const [smallest, step] = [0.4, 0.94];

function overflows({ scrollHeight, clientHeight, scrollWidth, clientWidth }: Element) {
  return scrollHeight > clientHeight + 1 || scrollWidth > clientWidth + 1;
}

/**
 * Makes each text on a page as small as it must be to fit, since paper cannot scroll or show more on a tap. They shrink
 * together, step by step, so that the page is laid out once for each step and not for each text.
 */
export function shrinkTexts(page: Element) {
  let cramped = [...page.querySelectorAll<HTMLElement>(texts)];
  for (let scale = 1; scale >= smallest && cramped.length > 0; scale *= step) {
    for (const text of cramped) text.style.setProperty("--shrink", scale.toFixed(3));
    cramped = cramped.filter(overflows);
  }
}
