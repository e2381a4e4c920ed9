import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Wire } from "../../api/client";
import { Dialog } from "../../ui/Dialog";
import { Field } from "../../ui/Field";
import { correcting, longestReason, verifying } from "../entries";
import type { Desk } from "../run/desk";
import { capitalised, oneLine, useSay, useStation } from "../wording";

type Piece = Wire["TwinPiece"];

const recent = 8;

/** A pause: where paper and screen differ, what led there, and the two repairs. */
export function Mismatch({ desk, onCheck }: { desk: Desk; onCheck: () => void }) {
  const { t } = useTranslation();
  const say = useSay();
  const station = useStation(desk.boards);
  const [chosen, choose] = useState<string>();
  const { version, pieces, state } = desk.table;
  const { reported = {} } = state;
  const differing = pieces.filter(({ id, position }) => reported[id] !== position);
  const mended = differing.find(({ id }) => id === chosen);
  const facts = (piece: Piece) => ({
    piece: say(piece.words),
    paper: station(piece.board, reported[piece.id] ?? 0),
    screen: station(piece.board, piece.position),
  });

  function correct(piece: Piece, reason: string) {
    // After the last correction the screen has what was just read off the paper, so it need not be read again.
    const resuming = differing.length === 1 ? [verifying(reported)] : [];
    desk.enter(version, correcting(piece, reported[piece.id] ?? 0, reason), ...resuming);
    choose(undefined);
  }

  return (
    <fieldset className="task twin-mismatch" disabled={!desk.settled}>
      <div role="alert" className="notice warning">
        <h2>{t("twin.paused")}</h2>
        {differing.map((piece) => (
          <p key={piece.id}>{capitalised(t("twin.difference", facts(piece)))}</p>
        ))}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which the keyboard must be able to do */}
      <ol className="recent" aria-label={t("twin.recent")} tabIndex={0}>
        {desk.twin.events
          ?.filter(({ type }) => type !== "PAUSED")
          .slice(-recent)
          .toReversed()
          .map(({ number, words }) => (
            <li key={number} value={number}>
              {say(words)}
            </li>
          ))}
      </ol>
      {differing.map((piece) => (
        <button key={piece.id} type="button" className="repair" onClick={() => choose(piece.id)}>
          {t("twin.screenWrong")} <small>{t("twin.screenWrongHint", facts(piece))}</small>
        </button>
      ))}
      <button type="button" className="repair" onClick={onCheck}>
        {t(differing.length > 0 ? "twin.paperWrong" : "twin.checkNow")}{" "}
        {differing.map((piece) => (
          <small key={piece.id}>{t("twin.paperWrongHint", facts(piece))}</small>
        ))}
      </button>
      {mended && (
        <Dialog title={t("twin.correctTitle")} onClose={() => choose(undefined)}>
          <p>{t("twin.correctHint", facts(mended))}</p>
          <form className="stack" action={(form) => correct(mended, oneLine(String(form.get("reason"))))}>
            <Field
              label={t("twin.reason")}
              name="reason"
              maxLength={longestReason}
              pattern=".*\S.*"
              dir="auto"
              required
            />
            <button type="submit" className="primary">
              {t("twin.correct")}
            </button>
          </form>
        </Dialog>
      )}
    </fieldset>
  );
}
