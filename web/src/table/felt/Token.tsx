import type { CSSProperties } from "react";
import { shownName } from "../../i18n/names";
import type { Scene } from "../scene";

/** Steps of this angle keep any number of hues far apart. */
const goldenAngle = 137.5;

/** The colour of a seat or a team, counted from 0. */
export function tint(index: number) {
  return { "--colour": `oklch(0.5 0.15 ${(390 - index * goldenAngle).toFixed()})` } as CSSProperties;
}

/** What tells a player's pieces from others without colour: their initial, or the number that they go by. */
export function initial({ players }: Scene, seat: number) {
  const { username = "", bot } = players[seat] ?? {};
  return bot || /^\d+$/.test(username) ? username.replace(/\D/g, "") : [...username][0]?.toUpperCase();
}

type Props = {
  scene: Scene;
  /** Whose it is: a seat's, a team's, or with neither the table's. */
  seat?: number;
  team?: number;
  name?: string;
  /** It is the same wherever the piece moves. */
  id?: string;
};

/** A piece on a board. */
export function Token({ scene, seat = -1, team, name = "", id }: Props) {
  const player = scene.players[seat];
  const label = [player && shownName(player.username), name].filter(Boolean).join(": ");
  const colour = player ? seat : team && team - 1;
  return (
    <span
      role="img"
      aria-label={label}
      title={label}
      className="token"
      data-piece={id}
      style={colour === undefined ? undefined : tint(colour)}
    >
      {player ? initial(scene, seat) : [...name][0]}
    </span>
  );
}
