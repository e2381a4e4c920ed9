import { useTranslation } from "react-i18next";
import { useLocation } from "wouter";
import { ensureUser } from "../account/user";
import { api, result } from "../api/client";
import { TaskButton } from "../ui/TaskButton";
import { leaveCompany } from "./rooms";

/** Seats the user with whoever else wants to play a game now. */
export function QuickMatch({ gameId }: { gameId: string }) {
  const { t } = useTranslation();
  const [, navigate] = useLocation();

  async function find() {
    const user = await ensureUser();
    const free = await leaveCompany(
      (room) => room.ruleId === gameId && room.players.some(({ id, wish }) => id === user.id && wish === "quick"),
    );
    if (!free) return;
    navigate(`/room/${(await result(api.POST("/api/room/quick-match", { body: { ruleId: gameId } }))).code}`);
  }

  return <TaskButton onClick={find}>{t("room.quickMatch")}</TaskButton>;
}
