import type { ReactNode } from "react";
import { type Person, useWorld } from "../context";
import { dotted } from "../say";
import { Name } from "./Name";
import { Seal } from "./Seal";

type Props = {
  player: Person & { realm: string; level: number; online?: boolean };
  note?: string | false;
  children?: ReactNode;
};

export function PlayerRow({ player, note, children }: Props) {
  const { t, standing } = useWorld();
  return (
    <li className="row">
      <Seal id={player.playerId} name={player.name} />
      <div className="grow">
        <Name playerId={player.playerId} name={player.name} />{" "}
        {player.online && <span className="badge good">{t("world.online")}</span>}
        <p className="muted">{dotted(standing(player), note)}</p>
      </div>
      {children}
    </li>
  );
}
