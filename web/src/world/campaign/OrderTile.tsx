import { type Order, useWorld } from "../context";
import { dotted } from "../say";
import { useOrders } from "./orders";

type Props = { order: Order; label?: string; note?: string };

/** Opens an order. One that is impossible now says why, and still opens, since it can be reserved. */
export function OrderTile({ order, label, note }: Props) {
  const { plan } = useWorld();
  const { option, name, obstacle, promise, price } = useOrders();
  const [offered, bar] = [option(order), obstacle(order)];
  return (
    <button type="button" className="order-tile" data-barred={bar ? "" : undefined} onClick={() => plan(order)}>
      <strong>{label ?? name(order.action)}</strong> {note && <span>{note}</span>}{" "}
      <span className="muted">{bar || (offered && dotted(promise(offered), price(offered.cost)))}</span>
    </button>
  );
}
