import { createContext, useState } from "react";
import type { Wire } from "../../api/client";
import type { Move } from "../../api/move";

export type Cell = { board: string; index: number };

/** The cards and cells that the viewer is asked to pick from, wherever on the table they lie. */
export type Picking = ReturnType<typeof usePicking>;

export const PickingContext = createContext<Picking | undefined>(undefined);

type Selection = { actionId?: string; picked: string[]; tapped: Cell[] };

/**
 * Keeps the cards picked and the cells tapped for a prompt. One selection serves all of its actions, and ends with the
 * prompt. Cells fill an action's parameters in order, and a tap that says all there is to say is a move.
 */
export function usePicking(prompt: Wire["Prompt"] | undefined, onMove: (move: Move) => void) {
  const fresh: Selection = { actionId: prompt?.actionId, picked: [], tapped: [] };
  const [kept, keep] = useState(fresh);
  const selection = kept.actionId === fresh.actionId ? kept : fresh;
  const { picked, tapped } = selection;
  const actions = prompt?.actions.filter(({ available }) => available) ?? [];
  const picks = actions.flatMap(({ pick }) => pick ?? []);
  const taken = (cells: Cell[]) => actions.some((action) => takesCells(action, cells));
  const [only, ...more] = actions.filter(({ parameters }) => parameters.some(isOnBoard));
  const direct = more.length === 0 && !only?.pick && only?.parameters.length === 1 ? only : undefined;
  const takers = actions.filter(({ pick }) => pick);
  const plain = takers.length === 1 && takers[0]?.parameters.length === 0 ? takers[0] : undefined;

  function play(cardIds: string[]) {
    if (!plain?.pick || !satisfies(cardIds, plain.pick)) return false;
    keep({ ...selection, picked: cardIds });
    onMove({ action: plain.name, cardIds });
    return true;
  }

  return {
    offered: new Set(picks.flatMap(({ cardIds, max }) => (max > 0 ? cardIds : []))),
    picked,
    ordered: picks.some(({ ordered }) => ordered),
    pick: (ids: string[]) => keep({ ...selection, picked: ids }),
    toggle(id: string) {
      // One card too many takes the place of the earliest.
      const most = Math.max(...picks.map(({ max }) => max));
      keep({
        ...selection,
        picked: picked.includes(id) ? picked.filter((o) => o !== id) : [...picked, id].slice(-most),
      });
    },
    /** Plays the cards picked, or with none this one, where only one action could be meant. */
    playFrom: (id: string) => play(picked.length > 0 ? picked : [id]),
    /** Plays a card, where no more than one could be meant either. */
    playAlone: (id: string) => plain?.pick?.max === 1 && play([id]),
    tapped,
    /** The action that a tap takes by itself, if any. */
    direct,
    canTap: (cell: Cell) => taken([...tapped, cell]) || taken([cell]),
    tap(cell: Cell) {
      if (direct) onMove({ action: direct.name, values: cellValues(direct, [cell]) });
      else keep({ ...selection, tapped: taken([...tapped, cell]) ? [...tapped, cell] : [cell] });
    },
    clear: () => keep(fresh),
  };
}

/** Whether a parameter is answered on the board. One that also offers "none" needs a list. */
export function isOnBoard({ type, options }: Wire["Parameter"]) {
  return type === "cell" && options.every(({ value }) => value >= 0);
}

function takesCells({ parameters }: Wire["Action"], cells: Cell[]) {
  const wanted = parameters.filter(isOnBoard);
  return cells.every(
    ({ board, index }, i) => wanted[i]?.board === board && wanted[i].options.some(({ value }) => value === index),
  );
}

/** The values that cells give to an action's parameters: none, if they are not on its offer. */
export function cellValues(action: Wire["Action"], cells: Cell[]): Record<string, number> {
  if (!takesCells(action, cells)) return {};
  const wanted = action.parameters.filter(isOnBoard);
  return Object.fromEntries(cells.map(({ index }, i) => [wanted[i]?.name, index]));
}

/** Whether cards are the right number and all on offer. The rules may still refuse them. */
export function satisfies(ids: string[], { cardIds, min, max }: Wire["Pick"]) {
  return min <= ids.length && ids.length <= max && ids.every((id) => cardIds.includes(id));
}
