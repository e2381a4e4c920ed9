import { useEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Wire } from "../../api/client";
import { tint } from "../../table/felt/Token";
import { Field } from "../../ui/Field";
import { moving } from "../entries";
import { capitalised, nameIn, useSay } from "../wording";
import type { Desk } from "./desk";
import type { Turn } from "./turn";

type Props = { desk: Desk; turn: Turn };

/** A die with more sides than this has its face typed. */
const mostFaces = 20;

/** Both directions: the legal moves, to record the one that was made, or a proposal, to confirm once it has been. */
export function Moves({ desk, turn }: Props) {
  const { t } = useTranslation();
  const say = useSay();
  const { state, version } = desk.table;
  const { questions, proposal, proposing } = turn;
  const [only, other] = questions.flatMap(({ moves }) => moves);
  // Where there is nothing to do but roll, the faces come at once.
  const rolling = turn.awaitingDice ?? (!proposing && only?.dice && !other ? only : undefined);
  const who = (playerId: unknown) => (
    <b className="who" style={tint(state.players.findIndex(({ id }) => id === playerId))}>
      {nameIn(state, playerId)}
    </b>
  );

  // A button loses the focus when its move is entered, so the keyboard is brought to the next question.
  const task = useRef<HTMLFieldSetElement>(null);
  useEffect(() => {
    if (turn.ready && document.activeElement === document.body) task.current?.focus({ preventScroll: true });
  }, [turn.ready]);

  return (
    <fieldset ref={task} className="task" tabIndex={-1} disabled={!turn.ready}>
      {rolling ? (
        <>
          <h2>
            {who(rolling.command.playerId)} {capitalised(say(rolling.words))}
          </h2>
          <Dice key={version} move={rolling} onThrown={(dice) => turn.play(rolling, dice)} />
        </>
      ) : proposing && proposal ? (
        <>
          <h2>{t("twin.proposal")}</h2>
          <p className="proposal" role="status">
            {say(moving(state, proposal).words)}
          </p>
          <div className="choices">
            <button type="button" className="primary" onClick={() => turn.choose(proposal)}>
              {t("twin.confirm")}
            </button>
          </div>
        </>
      ) : (
        questions.map(({ playerId, words, moves, complete }) => (
          <fieldset key={playerId} className="task" aria-label={nameIn(state, playerId)}>
            <h2>
              {who(playerId)} {say(words)}
            </h2>
            <div className="choices">
              {moves.map((move) => (
                <button
                  key={JSON.stringify(move.command)}
                  type="button"
                  className="primary"
                  onClick={() => turn.choose(move)}
                >
                  {capitalised(say(move.words))}
                </button>
              ))}
            </div>
            {!complete && <p className="muted">{t("twin.incomplete")}</p>}
          </fieldset>
        ))
      )}
      {turn.startOver && (
        <button type="button" onClick={turn.startOver}>
          {t("twin.back")}
        </button>
      )}
    </fieldset>
  );
}

/** Asks for the face of each real die in turn, or leaves them all to the server. */
function Dice({ move: { dice = [] }, onThrown }: { move: Wire["TwinMove"]; onThrown: (dice?: number[]) => void }) {
  const { t } = useTranslation();
  const [faces, setFaces] = useState<number[]>([]);
  const sides = dice[faces.length] ?? 0;
  const label = t(dice.length > 1 ? "twin.nthDie" : "twin.die", { number: faces.length + 1, total: dice.length });

  function add(face: number) {
    const all = [...faces, face];
    setFaces(all.length < dice.length ? all : []);
    if (all.length === dice.length) onThrown(all);
  }

  return (
    <>
      {sides > mostFaces ? (
        <form className="fields" action={(fields) => add(Number(fields.get("face")))}>
          <Field label={label} name="face" type="number" min={1} max={sides} required />
          <button type="submit" className="primary">
            {t("twin.enter")}
          </button>
        </form>
      ) : (
        <fieldset className="choices faces">
          <legend className="muted">{label}</legend>
          {Array.from({ length: sides }, (_, i) => i + 1).map((face) => (
            // Two dice may show the same face, so here a double tap is meant.
            <button
              key={face}
              type="button"
              className="primary"
              data-twice={faces.length > 0 || undefined}
              onClick={() => add(face)}
            >
              {face}
            </button>
          ))}
        </fieldset>
      )}
      <button type="button" onClick={() => (faces.length > 0 ? setFaces([]) : onThrown())}>
        {faces.length > 0 ? t("twin.clearDice", { dice: faces.join(" ") }) : t("twin.screenRolls")}
      </button>
    </>
  );
}
