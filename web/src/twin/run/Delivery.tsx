import { useTranslation } from "react-i18next";
import { dismissRefusal, mostWaiting, type Outbox } from "../outbox";
import type { Twin } from "../useTwin";
import { useSay } from "../wording";

/** Says whether everything is saved, what is not yet, and what was refused. */
export function Delivery({ twin: { id, link }, outbox: { waiting, refused } }: { twin: Twin; outbox: Outbox }) {
  const { t } = useTranslation();
  const say = useSay();
  const count = waiting.length;
  const online = link === "online";
  return (
    <>
      <div className="twin-delivery" data-link={online && count > 0 ? "sending" : link}>
        <p role="status">
          {online && (count > 0 ? t("twin.saving") : t(refused ? "twin.connected" : "twin.saved"))}
          {!online && `${t(`twin.${link}`)} ${count > 0 ? t("twin.waiting", { count }) : ""}`}
        </p>
        {!online && count > 0 && (
          <>
            <ol aria-label={t("twin.notSaved")}>
              {waiting.map(({ message, words }) => (
                <li key={message.commandId}>{say(words)}</li>
              ))}
            </ol>
            <p>{t(count < mostWaiting ? "twin.willResend" : "twin.outboxFull")}</p>
          </>
        )}
      </div>
      {refused && (
        <div className="task">
          <div role="alert" className="notice bad stack">
            <h2>{t("twin.refused", { what: say(refused.what) })}</h2>
            <p>{say(refused.why)}</p>
            {refused.dropped.length > 0 && <p>{t("twin.dropped", { list: refused.dropped.map(say).join(" · ") })}</p>}
          </div>
          <div className="choices">
            <button type="button" onClick={() => dismissRefusal(id)}>
              {t("twin.understood")}
            </button>
          </div>
        </div>
      )}
    </>
  );
}
