import { useEffect, useEffectEvent } from "react";
import type { Picking } from "./picking";

const onOffer = ".felt :is(.playing-card[aria-pressed], button.cell)";

const ways: Record<string, [x: number, y: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Whether the last move was made by keyboard. It outlives the prompt, so that the next one can take the focus. */
let byKeyboard = false;

/** Lets a prompt be answered by keyboard. Keys count only while the focus is on the felt, or nowhere. */
export function useKeys(picking: Picking, hint?: () => void) {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const { target, key } = event;
    if (!(target instanceof HTMLElement) || event.ctrlKey || event.metaKey || event.altKey) return;
    if (target !== document.body && !target.closest(".felt")) return;
    byKeyboard = true;
    if (target.matches("input, select")) return;

    const way = ways[key];
    const card = target.ariaPressed && target.dataset.card;
    if (way) neighbour(target, way)?.focus();
    else if (card && key === "Enter") picking.playFrom(card) || picking.toggle(card);
    else if (card && key === " ") picking.toggle(card);
    else if (key === "Escape") picking.clear();
    else if (key.toLowerCase() === "h") hint?.();
    else return;
    event.preventDefault();
  });

  useEffect(() => {
    if (byKeyboard && document.activeElement?.matches("body, .felt *")) firstControl()?.focus();
    const listening = new AbortController();
    const onPointer = () => {
      byKeyboard = false;
    };
    document.addEventListener("keydown", onKey, listening);
    document.addEventListener("pointerdown", onPointer, listening);
    return () => listening.abort();
  }, []);
}

function firstControl() {
  const find = (selector: string) => document.querySelector<HTMLElement>(selector);
  return find(onOffer) ?? find(".prompt :is(button, input, select):enabled");
}

/** The card beside another, going round at the ends, or the nearest cell that lies that way. */
function neighbour(from: HTMLElement, [x, y]: [number, number]) {
  if (from.matches(".cell")) {
    const origin = from.getBoundingClientRect();
    const cost = (cell: HTMLElement) => {
      const box = cell.getBoundingClientRect();
      const [dx, dy] = [box.x - origin.x, box.y - origin.y];
      const [ahead, aside] = [dx * x + dy * y, Math.abs(dx * y + dy * x)];
      return ahead > 1 ? ahead + 100 * aside : Number.MAX_VALUE;
    };
    const [nearest] = [...document.querySelectorAll<HTMLElement>(".felt button.cell")].sort(
      (a, b) => cost(a) - cost(b),
    );
    return nearest && cost(nearest) < Number.MAX_VALUE ? nearest : undefined;
  }
  const kin = from.ariaPressed ? ".playing-card[aria-pressed]" : ".playing-card[tabindex]:not([aria-pressed])";
  const cards = [...document.querySelectorAll<HTMLElement>(`.felt ${kin}`)];
  return cards.includes(from) ? cards.at((cards.indexOf(from) + x + y) % cards.length) : firstControl();
}
