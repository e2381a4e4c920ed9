import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api, reply, type Wire } from "../api/client";
import { TaskButton } from "../ui/TaskButton";
import { type Strength, StrengthSelect } from "./Strength";

/** Controls for a room's free seats, if it has any and the user may fill them. */
export function AddBots({ room, userId }: { room: Wire["Room"]; userId: string }) {
  const { t } = useTranslation();
  const [strength, setStrength] = useState<Strength>("medium");
  const add = (fill: boolean) => reply(api.POST("/api/room/current/bots", { body: { strength, fill } }));
  const free = room.playerCount - room.players.length;
  const quick = room.players.some(({ id, wish }) => id === room.hostId && wish === "quick");
  if (free === 0 || (userId !== room.hostId && !quick)) return null;
  return (
    <div className="fields">
      <StrengthSelect value={strength} onChange={setStrength} />
      {!(quick && free === 1) && <TaskButton onClick={() => add(false)}>{t("bots.add")}</TaskButton>}
      {(quick || free > 1) && (
        <TaskButton className={quick ? "primary" : undefined} onClick={() => add(true)}>
          {t(quick ? "bots.startWith" : "bots.fill")}
        </TaskButton>
      )}
    </div>
  );
}
