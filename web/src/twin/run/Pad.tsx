import { type MouseEvent, type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import { searchOf } from "../../games/Choices";
import { Check } from "../check/Check";
import { Mismatch } from "../check/Mismatch";
import { mostWaiting } from "../outbox";
import { useSay } from "../wording";
import { ByHand } from "./ByHand";
import type { Desk } from "./desk";
import { Moves } from "./Moves";
import { LogButton } from "./Tools";
import type { Turn } from "./turn";

type Props = { desk: Desk; turn: Turn; children: ReactNode };

/** All that is tapped during play. On a phone it lies at the bottom, under the thumb. */
export function Pad({ desk, turn, children: delivery }: Props) {
  const { t } = useTranslation();
  const say = useSay();
  const [open, setOpen] = useState<"check" | "byHand">();
  const { twin, table, outbox, scene, settled } = desk;
  const { status, round } = table.state;
  const latest = twin.events?.at(-1);
  const check = () => setOpen("check");
  const close = () => setOpen(undefined);

  return (
    <section className="twin-pad" aria-label={t("twin.pad")} data-status={status} onClickCapture={ignoreDoubleTap}>
      {delivery}
      <p className={status === "playing" && !outbox.refused ? "latest" : "unseen"} aria-live="polite">
        {latest && say(latest.words)}
      </p>
      {!outbox.refused && status === "finished" && <Finished desk={desk} />}
      {!outbox.refused && status === "paused" && <Mismatch desk={desk} onCheck={check} />}
      {!outbox.refused && status === "playing" && (
        <>
          {turn.checkDue ? (
            <fieldset className="task" disabled={!settled}>
              <h2>{t("twin.checkDue", { round: round - 1 })}</h2>
              <div className="choices">
                <button type="button" onClick={turn.skipCheck}>
                  {t("twin.skip")}
                </button>
                <button type="button" className="primary" onClick={check}>
                  {t("twin.checkNow")}
                </button>
              </div>
            </fieldset>
          ) : (
            <Moves {...{ desk, turn }} />
          )}
          <div className="ways">
            <button type="button" aria-pressed={turn.proposing} onClick={() => turn.setProposing(!turn.proposing)}>
              {t("twin.propose")}
            </button>
            <button
              type="button"
              disabled={outbox.waiting.length >= mostWaiting || turn.actions.length === 0}
              onClick={() => setOpen("byHand")}
            >
              {t("twin.byHand")}
            </button>
            {table.pieces.length > 0 && (
              <button type="button" disabled={!settled} onClick={check}>
                {t("twin.check")}
              </button>
            )}
          </div>
        </>
      )}
      {open === "check" && scene && <Check {...{ desk, scene }} onClose={close} />}
      {open === "byHand" && scene && <ByHand {...{ desk, scene, turn }} onClose={close} />}
    </section>
  );
}

/** A move cannot be taken back, and the second tap of a double one would land on the next question. */
function ignoreDoubleTap(event: MouseEvent) {
  const meant = event.target instanceof Element && event.target.closest("dialog, [data-twice]");
  if (event.detail === 2 && !meant) event.stopPropagation();
}

function Finished({ desk }: { desk: Desk }) {
  const { t } = useTranslation();
  const say = useSay();
  const { rules, options } = desk.session;
  const last = desk.twin.events?.at(-1);
  const search = searchOf({ ruleId: rules.id, playerCount: desk.table.state.players.length, options });
  return (
    <div className="task">
      <h2>{t("twin.over")}</h2>
      <p>{last && say(last.words)}</p>
      <div className="choices">
        <LogButton twin={desk.twin} />
        <Link href={`/twin/new/${rules.id}?${search}`} className="button primary">
          {t("twin.again")}
        </Link>
      </div>
    </div>
  );
}
