import { use } from "react";
import type { Wire } from "../../api/client";
import { PickingContext } from "../prompt/picking";
import { type Owner, type Scene, sameOwner, table } from "../scene";
import type { ShownZone } from "./linger";

/** An owner's zones, but for those that the rules leave off the table and that hold nothing on offer. */
export function useZones(scene: Scene, owner: Owner): ShownZone[] {
  const offered = use(PickingContext)?.offered;
  return scene.zones.filter(
    (zone) => sameOwner(zone, owner) && (zone.layout !== "none" || zone.cards.some(({ id }) => offered?.has(id))),
  );
}

export function isHand({ seenBy }: Wire["Zone"]) {
  return seenBy === "owner" || seenBy === "team";
}

/** Whether a value is worth room on the table. False, none and an empty list are shown by their absence. */
export function isShown({ layout, type, value, items }: Wire["Value"] & Pick<Wire["Variable"], "layout">) {
  if (layout === "none") return false;
  if (items) return items.length > 0;
  return type === "number" ? layout !== "chips" || value !== 0 : value > (type === "truth" ? 0 : -1);
}

/** Whether the table's variables are so many, and so lacking in hints, that they are mostly the rules' bookkeeping. */
export function isBookkeeping({ variables }: Scene) {
  const declared = variables.filter((variable) => sameOwner(variable, table));
  return declared.length > 4 && declared.every(({ layout }) => !layout);
}

/** A variable of the table that names a player, such as the dealer, is worn by that player. */
function isRole(variable: Wire["Variable"], scene: Scene) {
  return variable.type === "player" && !variable.items && sameOwner(variable, table) && !isBookkeeping(scene);
}

export function rolesOf(scene: Scene, seat: number) {
  return scene.variables.filter((variable) => isRole(variable, scene) && isShown(variable) && variable.value === seat);
}

/** The variables to list beside their owner. Pieces are on their boards, and scores wait until somebody has one. */
export function variablesOf(scene: Scene, owner: Owner) {
  const scored = scene.variables.some(({ name, value }) => name === "score" && value !== 0);
  return scene.variables.filter(
    (variable) =>
      sameOwner(variable, owner) &&
      isShown(variable) &&
      !isRole(variable, scene) &&
      variable.type !== "cell" &&
      (scored || variable.name !== "score"),
  );
}
