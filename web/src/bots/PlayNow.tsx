import { useTranslation } from "react-i18next";
import { useLocation } from "wouter";
import { ensureUser } from "../account/user";
import { api, result, type Wire } from "../api/client";
import { leaveCompany } from "../room/rooms";
import { TaskButton } from "../ui/TaskButton";

/** Starts a match against bots. It has no clock, as nobody is kept waiting. */
export function PlayNow({ setup }: { setup: Wire["PlayNowForm"] }) {
  const { t } = useTranslation();
  const [, navigate] = useLocation();

  async function play() {
    await ensureUser();
    if (!(await leaveCompany())) return;
    navigate(`/room/${(await result(api.POST("/api/room/play-now", { body: setup }))).code}`);
  }

  return (
    <TaskButton className="primary" onClick={play}>
      {t("bots.playNow")}
    </TaskButton>
  );
}
