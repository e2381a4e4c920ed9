import { useId, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import useSWRImmutable from "swr/immutable";
import { serverUrl, type Wire } from "../api/client";
import { TaskButton } from "../ui/TaskButton";

/** The ways to bring a friend to a room: its link, the same as a QR code, and its code. */
export function Invite({ room }: { room: Wire["Room"] }) {
  const { t } = useTranslation();
  const heading = useId();
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);
  const link = serverUrl(`room/${room.code}`);
  const loopback = ["localhost", "127.0.0.1", "[::1]"].includes(link.hostname);

  async function copy() {
    field.current?.select();
    // Pages that came over plain HTTP, as on a home network, have only the old way.
    if (isSecureContext) await navigator.clipboard.writeText(link.href);
    setCopied(isSecureContext || document.execCommand("copy"));
  }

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
      <div className="row">
        <input
          ref={field}
          className="grow"
          aria-label={t("room.link")}
          value={link.href}
          readOnly
          onFocus={(event) => event.target.select()}
        />
        <TaskButton onClick={copy} onBlur={() => setCopied(false)} aria-live="polite">
          {t(copied ? "room.copied" : "room.copy")}
        </TaskButton>
      </div>
      {room.hasPassword && <p className="muted">{t("room.sharePassword")}</p>}
      {loopback && <p className="muted">{t("room.loopback")}</p>}
    </section>
  );
}

/** Dark on light in both themes, which is what cameras expect. */
function QRCode({ text }: { text: string }) {
  const { t } = useTranslation();
  const { data: code } = useSWRImmutable(["QR code", text], async () =>
    (await import("uqr")).encode(text, { border: 3 }),
  );
  if (!code) return <div className="qr-code" />;
  const modules = code.data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg className="qr-code" role="img" aria-label={t("room.qr")} viewBox={`0 0 ${code.size} ${code.size}`}>
      <path d={modules.join("")} shapeRendering="crispEdges" />
    </svg>
  );
}
