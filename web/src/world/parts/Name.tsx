import { shownName } from "../../i18n/names";
import { type Person, useWorld } from "../context";

/** A player's name, which opens their card unless it is the reader's own. */
export function Name({ playerId, name }: Person) {
  const { me, meet } = useWorld();
  if (playerId === me.playerId) return <bdi className="player-name">{name}</bdi>;
  return (
    <button type="button" className="player-name" onClick={() => meet({ playerId, name })}>
      <bdi>{shownName(name)}</bdi>
    </button>
  );
}
