import { useTranslation } from "react-i18next";
import useSWRImmutable from "swr/immutable";
import { cameraOffered } from "../../camera/camera";
import { ModeArt } from "../ModeArt";
import type { Mode } from "./config";
import { Failed } from "./Failed";
import { modelIsMissing } from "./input/model";

type Props = { mode: Mode; busy: boolean; error: unknown; onAccept: () => void };

/** How a game is played, and what becomes of the camera's picture. The browser is asked for nothing before this. */
export function Notice({ mode, busy, error, onAccept }: Props) {
  const { t } = useTranslation();
  const { data: missing, isLoading } = useSWRImmutable("pose-model", modelIsMissing);
  return (
    <div className="columns motion-notice">
      <section className="panel stack">
        <ModeArt mode={mode} />
        <h2>{t("play.how")}</h2>
        <ol>
          <li>{t(`play.${mode}.place`)}</li>
          <li>{t(`play.${mode}.move`)}</li>
          <li>{t(`play.${mode}.aim`)}</li>
        </ol>
        <p className="muted">{t("play.takeCare")}</p>
      </section>
      <section className="panel stack">
        <h2>{t("play.notice")}</h2>
        <ul>
          <li>{t("play.noticeLocal")}</li>
          <li>{t("play.noticeSent")}</li>
          <li>{t("play.noticeOff")}</li>
        </ul>
        {missing ? (
          <div role="alert" className="notice warning stack">
            <strong>{t("play.noModel")}</strong>
            <p>{t("play.noModelHelp")}</p>
            <code>make run</code>
          </div>
        ) : cameraOffered() ? (
          <>
            <Failed error={error} />
            <button type="button" className="primary" disabled={busy || isLoading} onClick={onAccept}>
              {t("play.accept")}
            </button>
          </>
        ) : (
          <div role="alert" className="notice warning">
            <strong>{t("play.insecure")}</strong>
            <p>{t("play.insecureHelp")}</p>
          </div>
        )}
      </section>
    </div>
  );
}
