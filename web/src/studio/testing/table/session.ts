import type { Wire } from "../../../api/client";

export type Run = Wire["Run"];
export type Bot = "none" | "random" | "easy" | "medium";

/** All that the author has decided at the test table. The server keeps none of it. */
export type Session = {
  /** Its moves go on past the cursor, once the author has stepped back. */
  run: Run;
  /** How many moves to play. Edited rules may allow fewer, until the edit is undone. */
  cursor: number;
  bots: Bot[];
  /** Whether bots wait to be asked. */
  paused: boolean;
  /** Whose view to show. With none, it follows the turn. */
  seat?: number;
  secrets: boolean;
};

export function newSeed() {
  return Math.floor(Math.random() * 2 ** 32);
}

export function lengthOf(run: Run) {
  return run.moves?.length ?? 0;
}

/** A run as far as so many moves. */
export function upTo(run: Run, moves: number): Run {
  return { ...run, moves: run.moves?.slice(0, moves) };
}

/** Stands at the end of a run. */
export function atEnd(run: Run) {
  return { run, cursor: lengthOf(run) };
}

/** Takes in the moves that a step added. Those that had followed are kept if the same moves were made again. */
export function advanced({ run }: Session, { played, added }: Pick<Wire["TestTable"], "played" | "added">) {
  const moves = run.moves ?? [];
  const cursor = played + added.length;
  if (JSON.stringify(moves.slice(played, cursor)) === JSON.stringify(added)) return { run, cursor };
  return atEnd({ ...run, moves: [...moves.slice(0, played), ...added] });
}

/** The same setup and chosen cards, with everything else shuffled and rolled anew. */
export function reshuffled({ playerCount, options, placings }: Run) {
  return atEnd({ playerCount, options, placings, seed: newSeed() });
}

type Spot = Pick<Wire["Placing"], "zone" | "seat" | "team">;

export function sameSpot(a: Spot, b: Spot) {
  return a.zone === b.zone && a.seat === b.seat && a.team === b.team;
}

/** Chooses a card for a zone in one step's deal, or lets it go if it was chosen. Later moves no longer apply. */
export function toggled(run: Run, step: number, { zone, seat, team }: Spot, card: string) {
  const all = run.placings ?? [];
  const isTarget = (placing: Wire["Placing"]) => placing.step === step && sameSpot(placing, { zone, seat, team });
  const before = all.find(isTarget)?.cards ?? [];
  const cards = before.includes(card) ? before.filter((other) => other !== card) : [...before, card];
  const others = all
    .filter((placing) => placing.step <= step && !isTarget(placing))
    .map((placing) =>
      placing.step === step ? { ...placing, cards: placing.cards.filter((c) => c !== card) } : placing,
    );
  const placings = [...others, { step, zone, seat, team, cards }].filter(({ cards }) => cards.length > 0);
  return atEnd({ ...upTo(run, step), placings });
}

/** Fixes the rolls from one on. Earlier ones that were left to chance stay so. */
export function withDice(run: Run, from: number, faces: number[]): Run {
  return { ...run, dice: [...Array.from({ length: from }, (_, i) => run.dice?.[i] ?? 0), ...faces] };
}

/** Reads faces as people list them, in digits of any width, or gives nothing if the text is not such a list. */
export function readFaces(text: string) {
  const words = text.normalize("NFKC").match(/[^\s,;、]+/g) ?? [];
  return words.every((word) => /^(\d{1,9}|\?)$/.test(word)) ? words.map((word) => Number(word) || 0) : undefined;
}

export function writeFaces(faces: number[]) {
  return faces.map((face) => face || "?").join(" ");
}
