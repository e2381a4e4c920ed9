import type { Wire } from "../api/client";
import { Card } from "./Card";

/** One card by itself, as wide as the CSS variable --card-width says. */
export function CardFace({ face }: { face: Wire["Face"] }) {
  return <Card card={{ ...face, id: "" }} />;
}
