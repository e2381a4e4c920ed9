import { useTranslation } from "react-i18next";
import useSWR from "swr";
import { Link } from "wouter";
import { useGlossary } from "../i18n/glossary";
import { isolated } from "../i18n/names";
import { fetchRoom, lastLeft, useLeftMatch } from "../room/rooms";

/** Leads a user back to the room that they are in, and to a match that they left to a bot. */
export function WaysBack() {
  const { t } = useTranslation();
  const { data: room } = useSWR("own room", () => fetchRoom(), { dedupingInterval: 0 });
  const glossary = useGlossary(room ?? undefined);
  const left = useLeftMatch(lastLeft());
  return (
    <>
      {room && <WayBack code={room.code} text={t("room.own", { game: isolated(glossary.text(room.ruleName)) })} />}
      {left && <WayBack code={left.roomCode} text={t("bots.afterLeaving")} />}
    </>
  );
}

function WayBack({ code, text }: { code: string; text: string }) {
  const { t } = useTranslation();
  return (
    <div className="notice row spread">
      <p className="grow">{text}</p>
      <Link href={`/room/${code}`} className="button primary">
        {t("room.return")}
      </Link>
    </div>
  );
}
