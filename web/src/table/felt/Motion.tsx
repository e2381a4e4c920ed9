import { Component, createRef, type ReactNode } from "react";
import type { Wire } from "../../api/client";
import { lately, type Scene, stepNumber, zoneKey } from "../scene";

type Props = {
  scene: Scene;
  /** It changes whenever the things on the table do. */
  layout: string;
  children: ReactNode;
};

type Sighting = { element: HTMLElement; box: DOMRect; zone?: string };

const timing = { duration: 320, easing: "cubic-bezier(.2, .7, .3, 1)", fill: "backwards" } as const;
const stagger = 25;
const mostInFlight = 24;

/**
 * Animates the cards and pieces among its children from where they were to where they are. The page is always drawn as
 * it ends up, so nothing waits for an animation. Only a class can measure the page just before React changes it.
 */
export class Motion extends Component<Props> {
  private readonly air = createRef<HTMLDivElement>();

  render() {
    return (
      <>
        {this.props.children}
        <div ref={this.air} className="air" aria-hidden inert />
      </>
    );
  }

  getSnapshotBeforeUpdate(before: Props) {
    const still = document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches;
    return still || before.layout === this.props.layout ? null : this.survey();
  }

  componentDidMount() {
    const opening = stepNumber(this.props.scene) === 0;
    if (opening && !matchMedia("(prefers-reduced-motion: reduce)").matches) this.animate(new Map(), -1);
  }

  componentDidUpdate({ scene }: Props, _: unknown, before: Map<string, Sighting> | null) {
    if (before) this.animate(before, stepNumber(scene));
  }

  private all(selector: string) {
    return [...(this.air.current?.parentElement?.querySelectorAll<HTMLElement>(`.felt ${selector}`) ?? [])];
  }

  private survey() {
    const sightings = this.all(":is([data-card], [data-piece])").map((element) => {
      const zone = element.closest<HTMLElement>("[data-zone]")?.dataset.zone;
      const id = element.dataset.card ?? element.dataset.piece ?? "";
      return [id, { element, zone, box: element.getBoundingClientRect() }] as const;
    });
    return new Map<string, Sighting>(sightings);
  }

  /** Where a zone is; if it is not drawn, where its owner sits, or else the middle of the table. */
  private boxOf(zone: Wire["ZoneName"]) {
    const drawn = this.all("[data-zone]").find(({ dataset }) => dataset.zone === zoneKey(zone));
    const owner = this.all("[data-seat]").find(({ dataset }) => dataset.seat === zone.ownerId);
    return (drawn ?? owner ?? this.all(".centre")[0])?.getBoundingClientRect();
  }

  private animate(before: Map<string, Sighting>, since: number) {
    const steps = lately(this.props.scene);
    const moves = steps.flatMap(({ number, events }) =>
      events.flatMap((event) => (event.type === "move" ? { ...event, fresh: number > since } : [])),
    );
    const lastMove = (id: string, fits: (move: Wire["Event"]) => boolean) =>
      moves.findLast((move) => fits(move) && move.cards.some((card) => card.id === id));
    const after = this.survey();

    let arrivals = 0;
    for (const [id, { element, box, zone }] of after) {
      const old = before.get(id)?.box;
      const move = old ? undefined : lastMove(id, ({ to }) => zoneKey(to) === zone);
      const from = old ?? (move && this.boxOf(move.from));
      if (!from || (Math.abs(from.x - box.x) < 1 && Math.abs(from.y - box.y) < 1)) continue;
      const start = { transform: shift(box, from, old ? old.width / box.width : 0.5), opacity: old ? 1 : 0, offset: 0 };
      element.animate([start, { opacity: 1, offset: 0.3 }], {
        ...timing,
        delay: old ? 0 : stagger * Math.min(arrivals++, mostInFlight),
      });
    }

    for (const [id, { element, box, zone }] of [...before].filter(([id]) => !after.has(id)).slice(0, mostInFlight)) {
      const move = lastMove(id, ({ from }) => zoneKey(from) === zone);
      if (move) this.fly(element.cloneNode(true) as HTMLElement, box, box.width, this.boxOf(move.to), 0);
    }

    const unseen = moves.filter(({ fresh, cards }) => fresh && cards.length === 0).slice(-mostInFlight);
    for (const [i, { from, to }] of unseen.entries()) {
      const back = Object.assign(document.createElement("span"), { className: "playing-card back" });
      this.fly(back, this.boxOf(from), 44, this.boxOf(to), stagger * i);
    }
  }

  /** Sends a card that is no longer on the page, or never was, across the table. */
  private fly(card: HTMLElement, from: DOMRect | undefined, width: number, to: DOMRect | undefined, delay: number) {
    if (!from || !to) return;
    card.style.setProperty("--card-width", `${width}px`);
    card.style.left = `${from.x + from.width / 2 - width / 2}px`;
    card.style.top = `${from.y + from.height / 2 - width * 0.7}px`;
    this.air.current?.append(card);
    const path = [
      { opacity: 1, offset: 0.7 },
      { transform: shift(from, to, 0.5), opacity: 0 },
    ];
    card.animate(path, { ...timing, duration: 450, delay }).onfinish = () => card.remove();
  }
}

/** The transform that takes the centre of one box to that of another. */
function shift(from: DOMRect, to: DOMRect, scale: number) {
  const [x, y] = [to.x - from.x + (to.width - from.width) / 2, to.y - from.y + (to.height - from.height) / 2];
  return `translate(${x}px, ${y}px) scale(${scale})`;
}
