import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Board } from "../../table/felt/Board";
import { type Picking, PickingContext, usePicking } from "../../table/prompt/picking";
import type { Scene } from "../../table/scene";
import { Dialog } from "../../ui/Dialog";
import { verifying } from "../entries";
import type { Desk } from "../run/desk";
import { capitalised, useSay, useStation } from "../wording";
import { Scanner } from "./Scanner";
import "./check.css";

type Props = { desk: Desk; scene: Scene; onClose: () => void };

/**
 * Asks where each piece is on paper, and sends the answers as one verification. Its board is drawn without the pieces,
 * so that the facilitator has to look at the paper.
 */
export function Check({ desk, scene, onClose }: Props) {
  const { t } = useTranslation();
  const say = useSay();
  const station = useStation(scene.boards);
  const [{ pieces, version }] = useState(desk.table);
  const [positions, setPositions] = useState<Record<string, number>>({});
  const [scanning, setScanning] = useState(false);
  const answerFor = (id: string) => (Object.hasOwn(positions, id) ? positions[id] : undefined);
  const asked = pieces.find(({ id }) => answerFor(id) === undefined);
  const board = scene.boards.find(({ name }) => name === asked?.board);

  // Scanning stops too, or the same code would be read for the next piece.
  function answer(position: number) {
    if (asked) setPositions({ ...positions, [asked.id]: position });
    setScanning(false);
  }

  function reopen(id: string) {
    const { [id]: _, ...others } = positions;
    setPositions(others);
  }

  function send() {
    desk.enter(version, verifying(positions));
    onClose();
  }

  const picking: Picking = {
    ...usePicking(undefined, () => {}),
    canTap: () => true,
    tap: ({ index }) => answer(index + 1),
  };

  return (
    <Dialog title={t("twin.checkNow")} onClose={onClose}>
      <ul className="twin-answers">
        {pieces.map(({ id, words, board }) => {
          const position = answerFor(id);
          return position === undefined ? null : (
            <li key={id}>
              <span>{t("twin.isAt", { piece: capitalised(say(words)), station: station(board, position) })}</span>
              <button type="button" className="quiet" onClick={() => reopen(id)}>
                {t("twin.change")}
              </button>
            </li>
          );
        })}
      </ul>
      <h3 aria-live="polite">{asked ? t("twin.whereIs", { piece: say(asked.words) }) : t("twin.allAnswered")}</h3>
      {asked && board ? (
        <>
          {scanning ? (
            <Scanner gameId={desk.session.rules.id} boards={scene.boards} board={board.name} onStation={answer} />
          ) : (
            <div className="twin-blank">
              <PickingContext value={picking}>
                <Board board={board} scene={{ ...scene, boards: [board], variables: [], recent: [] }} />
              </PickingContext>
            </div>
          )}
          <div className="choices">
            <button type="button" onClick={() => answer(0)}>
              {capitalised(t("twin.offBoard"))}
            </button>
            <button type="button" onClick={() => setScanning(!scanning)}>
              {t(scanning ? "twin.tapInstead" : "twin.scan")}
            </button>
          </div>
        </>
      ) : (
        <div className="choices">
          <button type="button" className="primary" ref={focus} onClick={send}>
            {t("twin.compare")}
          </button>
        </div>
      )}
    </Dialog>
  );
}

function focus(button: HTMLElement | null) {
  button?.focus();
}
