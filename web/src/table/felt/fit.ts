import { useEffect, useLayoutEffect, useRef } from "react";

const [smallest, cramped, step] = [0.5, 0.72, 0.05];

/**
 * A ref for an element whose content should fit it without scrolling. The CSS variable --fit is lowered until it does,
 * and on the way the element gets the attribute data-cramped.
 * So that cards do not swell and shrink from move to move, it rises again only when `epoch` or the window changes.
 */
export function useFit(epoch: string) {
  const frame = useRef<HTMLDivElement>(null);
  const fitted = useRef({ epoch, scale: 1 });

  function rescale(afresh: boolean) {
    const content = frame.current?.firstElementChild;
    if (!frame.current || !(content instanceof HTMLElement)) return;
    let scale = afresh ? 1 : fitted.current.scale;
    for (; ; scale -= step) {
      frame.current.style.setProperty("--fit", scale.toFixed(2));
      frame.current.toggleAttribute("data-cramped", scale < cramped);
      if (content.offsetHeight <= frame.current.clientHeight + 1 || scale < smallest + step / 2) break;
    }
    fitted.current.scale = scale;
  }

  useLayoutEffect(() => {
    rescale(fitted.current.epoch !== epoch);
    fitted.current.epoch = epoch;
  });

  useEffect(() => {
    const content = frame.current?.firstElementChild;
    // Resizing what is observed must wait for the next frame.
    const observer = new ResizeObserver((entries) =>
      requestAnimationFrame(() => rescale(entries.some(({ target }) => target === frame.current))),
    );
    for (const element of [frame.current, content]) if (element) observer.observe(element);
    return () => observer.disconnect();
  }, []);

  return frame;
}
