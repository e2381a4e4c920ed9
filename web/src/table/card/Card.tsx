import { createContext, type PointerEvent, use } from "react";
import type { Wire } from "../../api/client";
import { PickingContext } from "../prompt/picking";
import { Print, usePrint } from "./Print";

/** Shows a card large enough to read, or with none stops doing so. */
export const Inspect = createContext<(card?: Wire["Card"]) => void>(() => {});

type Props = {
  card: Wire["Card"];
  /** Whether Tab stops at it. The arrow keys reach the others of its zone. */
  tabStop?: boolean;
};

/**
 * A card on the table, which acts as a button while it is on offer; its prompt hears the keys. It stays the same
 * element, since drawing a whole hand anew on every turn is slow.
 */
export function Card({ card, tabStop = true }: Props) {
  const picking = use(PickingContext);
  const inspect = use(Inspect);
  const print = usePrint(card);
  const tabIndex = tabStop ? 0 : -1;
  const place = (picking?.picked.indexOf(card.id) ?? -1) + 1;
  const offered = picking?.offered.has(card.id) && {
    role: "button",
    "aria-label": undefined,
    tabIndex,
    "aria-pressed": place > 0,
    onClick: () => picking.toggle(card.id),
    onDoubleClick: () => picking.playAlone(card.id),
  };
  const readable = print.text !== "" && {
    tabIndex,
    onPointerEnter: (event: PointerEvent) => event.pointerType === "mouse" && inspect(card),
    onPointerLeave: (event: PointerEvent) => event.pointerType === "mouse" && inspect(),
    onFocus: () => inspect(card),
    onBlur: () => inspect(),
  };
  return (
    <span role="img" data-card={card.id} {...print.attributes} {...(offered || readable)}>
      {/* A label on the button itself would have to repeat all that is printed on it. */}
      {offered && <span role="img" aria-label={print.spoken} className="unseen" />}
      <Print {...print} />
      {picking?.ordered && picking.picked.length > 1 && place > 0 && (
        <span className="place" aria-hidden>
          {place}
        </span>
      )}
    </span>
  );
}
