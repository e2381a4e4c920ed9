import { useId } from "react";
import { useTranslation } from "react-i18next";
import { serverUrl, type Wire } from "../api/client";
import { CopyLink, isLoopback, QRCode } from "../ui/Share";

/** The ways to bring a friend to a room: its link, the same as a QR code, and its code. */
export function Invite({ room }: { room: Wire["Room"] }) {
  const { t } = useTranslation();
  const heading = useId();
  const link = serverUrl(`room/${room.code}`);

  return (
    <section className="invite" aria-labelledby={heading}>
      <div>
        <h2 id={heading}>{t("room.invite")}</h2>
        <p className="muted">{t("room.inviteHint")}</p>
        <p>
          {t("room.code")} <strong className="room-code">{room.code}</strong>
        </p>
      </div>
      <QRCode text={link.href} />
      <CopyLink link={link} label={t("room.link")} />
      {room.hasPassword && <p className="muted">{t("room.sharePassword")}</p>}
      {isLoopback(link) && <p className="muted">{t("room.loopback")}</p>}
    </section>
  );
}
