import { useTranslation } from "react-i18next";
import { useLocation } from "wouter";
import { ensureUser } from "../account/user";
import { api, result, type Wire } from "../api/client";
import { TaskButton } from "../ui/TaskButton";
import { mayLeave } from "./rooms";

/** Opens a private room. Whatever the setup leaves out, its host can change in the lobby. */
export function OpenRoom({ setup, className }: { setup: Wire["CreateRoomForm"]; className?: string }) {
  const { t } = useTranslation();
  const [, navigate] = useLocation();

  async function open() {
    await ensureUser();
    if (!(await mayLeave())) return;
    const body = { roundTime: 60, botTakeover: true, ...setup };
    navigate(`/room/${(await result(api.POST("/api/room/create", { body }))).code}`);
  }

  return (
    <TaskButton className={className} onClick={open}>
      {t("room.withFriends")}
    </TaskButton>
  );
}
