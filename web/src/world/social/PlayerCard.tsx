import { api, result } from "../../api/client";
import { setMuted, useMuted } from "../../room/muted";
import { Dialog } from "../../ui/Dialog";
import { Loading } from "../../ui/Loading";
import { type Person, useWorld } from "../context";
import { muteId } from "../feed/Lines";
import { Deed } from "../parts/Deed";
import { Facts } from "../parts/Facts";
import { Meter } from "../parts/Meter";
import { Seal } from "../parts/Seal";
import { useRead } from "../server";
import { Challenge } from "./Challenges";

type Props = { person: Person; onWrite: () => void; onClose: () => void };

export function PlayerCard({ person: { playerId: id, name }, onWrite, onClose }: Props) {
  const { t, standing } = useWorld();
  const muted = useMuted().includes(muteId(id));
  const { data: player, error } = useRead(["players", id], () =>
    result(api.GET("/api/world/player/{id}", { params: { path: { id } } })),
  );
  return (
    <Dialog title={name} onClose={onClose}>
      {player ? (
        <>
          <p className="row">
            <Seal id={id} name={name} />
            {standing(player)}
            {player.online && <span className="badge good">{t("world.online")}</span>}
          </p>
          <Meter label={t("world.hp")} value={player.hp} max={player.maxHp} tone="life" />
          <Facts
            of={[
              [t("world.attack"), player.attack],
              [t("world.defense"), player.defense],
            ]}
          />
          <Challenge player={player} />
          <Deed onClick={onWrite}>{t("feed.write")}</Deed>
        </>
      ) : (
        <Loading error={error} />
      )}
      <Deed hint={t("chat.muteHint")} onClick={() => setMuted(muteId(id), !muted)}>
        {t(muted ? "feed.unmute" : "chat.mute")}
      </Deed>
    </Dialog>
  );
}
