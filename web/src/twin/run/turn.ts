import { useState } from "react";
import useSWRImmutable from "swr/immutable";
import { result, type Wire } from "../../api/client";
import { type Picking, usePicking } from "../../table/prompt/picking";
import { moving } from "../entries";
import { persistent, versionKey } from "../useTwin";
import { cellsOf, useActions } from "./actions";
import type { Desk } from "./desk";

type Move = Wire["TwinMove"];

/** How far the facilitator has got with a move. It holds for one version. */
type Draft = { version: number; tapped: number[]; awaitingDice?: Move };

export type Turn = ReturnType<typeof useTurn>;

/** The moves on offer, and the ways to choose one: by its button, on the board, or as the screen proposes. */
export function useTurn({ twin, table, boards, settled, outbox, enter }: Desk) {
  const { version, state, pieces } = table;
  const [proposing, setProposing] = useState(false);
  const [skipped, setSkipped] = useState(0);
  const fresh: Draft = { version, tapped: [] };
  const [kept, keep] = useState(fresh);
  const { tapped, awaitingDice } = kept.version === version ? kept : fresh;
  const actions = useActions(twin, state.status !== "waiting");
  const params = { ...twin.params, query: { propose: proposing } };
  const {
    data: next,
    error,
    isLoading,
  } = useSWRImmutable(
    state.status === "playing" ? ["twin next", proposing, ...versionKey(twin, version)] : null,
    () => result(twin.api.GET("/api/twin/sessions/{sessionId}/next", { params })),
    persistent,
  );

  const roundBegun = twin.events?.some(({ round }) => round === state.round) ?? true;
  const checkDue = pieces.length > 0 && state.round > 1 && !roundBegun && skipped !== state.round;
  const ready = settled && !outbox.refused && state.status === "playing" && next?.version === version && !isLoading;

  function play(move: Move, dice?: number[]) {
    keep(fresh);
    enter(version, moving(state, move, dice));
  }

  function choose(move: Move) {
    if (move.dice) keep({ ...fresh, awaitingDice: move });
    else play(move);
  }

  // A command does not say on which board its cells are.
  const [board] = boards;
  const tappable = ready && boards.length === 1 && !proposing && !checkDue && !awaitingDice;
  const offered = (next?.questions ?? []).flatMap(({ moves }) =>
    moves.map((move) => ({ move, cells: cellsOf(move, actions) })),
  );
  const through = (path: number[]) => offered.filter(({ cells }) => path.every((cell, i) => cells[i] === cell));
  const picking: Picking = {
    ...usePicking(undefined, () => {}),
    tapped: tapped.map((cell) => ({ board: board?.name ?? "", index: cell - 1 })),
    canTap: ({ index }) => tappable && through([...tapped, index + 1]).length > 0,
    tap({ index }) {
      const path = [...tapped, index + 1];
      const [only, other] = through(path);
      if (only && !other && only.cells.length === path.length) choose(only.move);
      else keep({ ...fresh, tapped: path });
    },
  };

  const remaining = new Set(through(tapped).map(({ move }) => move));
  return {
    actions,
    questions: next?.questions.map((q) => ({ ...q, moves: q.moves.filter((move) => remaining.has(move)) })) ?? [],
    proposal: next?.proposal,
    error: error as unknown,
    /** Whether the questions are those of the present version, and can be answered. */
    ready,
    checkDue,
    skipCheck: () => setSkipped(state.round),
    proposing,
    setProposing,
    awaitingDice,
    picking,
    choose,
    play,
    /** Takes back the taps or the choice that have not yet made a move. */
    startOver: tapped.length > 0 || awaitingDice ? () => keep(fresh) : undefined,
  };
}
