import { useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import useSWRImmutable from "swr/immutable";
import { TaskButton } from "./TaskButton";
import "./share.css";

/** Whether a link would lead nowhere on any other computer. */
export function isLoopback({ hostname }: URL) {
  return ["localhost", "127.0.0.1", "[::1]"].includes(hostname);
}

/** A link in a field, with a button that copies it. */
export function CopyLink({ link, label }: { link: URL; label: string }) {
  const { t } = useTranslation();
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);

  async function copy() {
    field.current?.select();
    // Pages that came over plain HTTP, as on a home network, have only the old way.
    if (isSecureContext) await navigator.clipboard.writeText(link.href);
    setCopied(isSecureContext || document.execCommand("copy"));
  }

  return (
    <div className="row">
      <input
        ref={field}
        className="grow"
        aria-label={label}
        value={link.href}
        readOnly
        onFocus={(event) => event.target.select()}
      />
      <TaskButton onClick={copy} onBlur={() => setCopied(false)} aria-live="polite">
        {t(copied ? "room.copied" : "room.copy")}
      </TaskButton>
    </div>
  );
}

/** Dark on light in both themes, which is what cameras expect. */
export function QRCode({ text }: { text: string }) {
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
