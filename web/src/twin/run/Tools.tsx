import { useState } from "react";
import { useTranslation } from "react-i18next";
import useSWR from "swr";
import { Link } from "wouter";
import { result, serverUrl } from "../../api/client";
import { searchOf } from "../../games/Choices";
import { Dialog } from "../../ui/Dialog";
import { download } from "../../ui/download";
import { Loading } from "../../ui/Loading";
import { CopyLink, isLoopback, QRCode } from "../../ui/Share";
import { TaskButton } from "../../ui/TaskButton";
import type { Twin } from "../useTwin";
import { useSay } from "../wording";
import type { Desk } from "./desk";

/** What the facilitator needs now and then. */
export function Tools({ desk: { twin, session, table } }: { desk: Desk }) {
  const { t } = useTranslation();
  const [open, setOpen] = useState<"bigScreen" | "rejections">();
  const choices = { ruleId: session.rules.id, playerCount: table.state.players.length, options: session.options };
  return (
    <>
      {(["bigScreen", "rejections"] as const).map((tool) => (
        <button key={tool} type="button" onClick={() => setOpen(tool)}>
          {t(`twin.${tool}`)}
        </button>
      ))}
      <LogButton twin={twin} />
      <Link href={`/print/${choices.ruleId}?${searchOf(choices)}`} className="button">
        {t("twin.printShort")}
      </Link>
      <Link href="/twin" className="button">
        {t("twin.allSessions")}
      </Link>
      {open && (
        <Dialog title={t(`twin.${open}`)} onClose={() => setOpen(undefined)}>
          {open === "bigScreen" ? <BigScreen id={twin.id} /> : <Rejections twin={twin} />}
        </Dialog>
      )}
    </>
  );
}

export function LogButton({ twin: { api, params } }: { twin: Twin }) {
  const { t } = useTranslation();
  async function save() {
    const { fileName, content } = await result(api.GET("/api/twin/sessions/{sessionId}/log", { params }));
    download(fileName, content);
  }
  return <TaskButton onClick={save}>{t("twin.download")}</TaskButton>;
}

function BigScreen({ id }: { id: string }) {
  const { t } = useTranslation();
  const link = serverUrl(`twin/board/${id}`);
  return (
    <div className="stack twin-share">
      <p>{t("twin.bigScreenHint")}</p>
      <QRCode text={link.href} />
      <CopyLink link={link} label={t("twin.boardLink")} />
      {isLoopback(link) && <p className="muted">{t("twin.loopback")}</p>}
      <a href={link.href} target="_blank" rel="noreferrer">
        {t("twin.openBoard")}
      </a>
    </div>
  );
}

/** The server's own list, which has what other tabs were refused too. */
function Rejections({ twin: { id, api, params } }: { twin: Twin }) {
  const { t, i18n } = useTranslation();
  const say = useSay();
  const { data, error } = useSWR(
    ["twin rejections", id],
    () =>
      result(api.GET("/api/twin/sessions/{sessionId}/rejections", { params: { ...params, query: { limit: 200 } } })),
    { dedupingInterval: 0 },
  );
  if (!data) return <Loading error={error} />;
  if (data.length === 0) return <p className="nothing">{t("twin.noRejections")}</p>;
  return (
    <ol className="list">
      {data.map(({ number, madeAt, reply: { words, code, version } }) => (
        <li key={number}>
          <p>{words && say(words)}</p>
          <p className="muted">
            {new Date(madeAt).toLocaleTimeString(i18n.language)} · {t("twin.afterEvent", { version })} · {code}
          </p>
        </li>
      ))}
    </ol>
  );
}
