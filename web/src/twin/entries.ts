import type { Wire } from "../api/client";
import { isolated } from "../i18n/names";
import type { Entry } from "./outbox";
import { inBoth, nameIn } from "./wording";

export const longestName = 40;
export const longestReason = 200;

/** The commands that belong to the mode. All others are a game's moves. */
export const modeTypes = ["ADD_PLAYER", "START", "VERIFY", "CORRECT", "CHECKPOINT"];

export function joining(name: string, seat: number): Entry {
  return {
    command: { type: "ADD_PLAYER", playerId: `p${seat + 1}`, name },
    words: inBoth((t) => t("twin.joining", { name: isolated(name) })),
  };
}

export function starting(): Entry {
  return { command: { type: "START" }, words: inBoth((t) => t("twin.start")) };
}

export function verifying(positions: Record<string, number>): Entry {
  return { command: { type: "VERIFY", positions }, words: inBoth((t) => t("twin.check")) };
}

export function correcting({ id, words }: Wire["TwinPiece"], position: number, reason: string): Entry {
  return {
    command: { type: "CORRECT", piece: id, position, reason },
    words: inBoth((t, language) => t("twin.correcting", { piece: words[language] })),
  };
}

/** A move, with the faces of real dice if any were thrown. */
export function moving(state: Wire["TwinState"], { command, words }: Entry, dice?: number[]): Entry {
  const name = nameIn(state, command.playerId);
  return {
    command: dice ? { ...command, dice } : command,
    words: inBoth((t, language) =>
      t(dice ? "twin.deedWithDice" : "twin.deed", { name, deed: words[language], dice: dice?.join(" ") }),
    ),
  };
}
