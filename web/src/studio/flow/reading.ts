// What a node shows.

/** A piece of a sentence: plain words, or a value of the author's, which may be the name of a function to open. */
type Piece = string | { value: string; opens?: string };
export type Phrase = Piece[];

/** A kind of node, as told by its colour and icon. */
export type Tone = "start" | "stop" | "cards" | "ask" | "tell" | "set" | "if" | "loop" | "jump" | "call";

export type Said = { tone: Tone; sentence: Phrase; details?: Phrase[] };

/** All that a node shows. Two with the same key look the same. */
export type Reading = Required<Said> & {
  key: string;
  note?: string;
  /** The design's functions that it uses, beyond any that its sentence opens. */
  calls: string[];
  problems: { message: string; warning?: boolean }[];
};

/** A phrase as one line of text. */
export const plainly = (phrase: Phrase) =>
  phrase
    .map((piece) => (typeof piece === "string" ? piece : piece.value))
    .join("")
    .replaceAll("\n", " ");

/** Fills the braces of a template. Any that it has no part for stay as they are. */
export function fill(template: string, parts: Record<string, string | Phrase | undefined> = {}): Phrase {
  return template.split(/\{([^{}]+)\}/).flatMap((piece, index): Phrase => {
    if (index % 2 === 0) return piece ? [piece] : [];
    const part = Object.hasOwn(parts, piece) ? parts[piece] : undefined;
    return typeof part === "string" ? [{ value: part }] : (part ?? [`{${piece}}`]);
  });
}

export function reading(said: Said & Partial<Reading>): Reading {
  const { tone, sentence, details = [], note, calls = [], problems = [] } = said;
  const shown = { tone, sentence, details, note, calls, problems };
  return { ...shown, key: JSON.stringify(shown) };
}
