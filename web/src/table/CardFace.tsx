import type { Wire } from "../api/client";
import { Print, usePrint } from "./card/Print";

/** One card by itself, as wide as the CSS variable --card-width says. */
export function CardFace({ face }: { face: Wire["Face"] }) {
  const print = usePrint(face);
  return (
    <span role="img" {...print.attributes}>
      <Print {...print} />
    </span>
  );
}
