import { setDiagnostics } from "@codemirror/lint";
import { type EditorState, type Range, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import type { Place, Problem } from "../design";

/** Where a line and column are in a document. Columns count characters, and a place past the end is at the end. */
export function positionOf(doc: Text, { line = 1, column = 1 }: Place) {
  const { from, text } = doc.line(Math.min(Math.max(line, 1), doc.lines));
  return from + [...text].slice(0, Math.max(column - 1, 0)).join("").length;
}

/** Decorations that are replaced all together, and move with the text in between. */
function layer() {
  const replace = StateEffect.define<Range<Decoration>[]>();
  const field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update(decorations, { effects, changes }) {
      const next = effects.findLast((effect) => effect.is(replace));
      return next ? Decoration.set(next.value, true) : decorations.map(changes);
    },
    provide: (field) => EditorView.decorations.from(field),
  });
  return { field, replace };
}

const shades = layer();
const messages = layer();

export const marks = [shades.field, messages.field];

/** Shades the line that is running, and those that were never reached. */
export function shade({ doc }: EditorState, running: Place | undefined, unreached: Place[]) {
  const lines = (places: Place[], name: string) =>
    places.flatMap(({ line }) =>
      line && line <= doc.lines ? Decoration.line({ class: name }).range(doc.line(line).from) : [],
    );
  return {
    effects: shades.replace.of([...lines(running ? [running] : [], "running"), ...lines(unreached, "unreached")]),
  };
}

class Message extends WidgetType {
  constructor(private readonly problem: Problem) {
    super();
  }

  override eq({ problem }: Message) {
    return problem.message === this.problem.message && problem.warning === this.problem.warning;
  }

  toDOM() {
    const { message, warning } = this.problem;
    const note = Object.assign(document.createElement("div"), { role: "note", textContent: message });
    note.className = `problem ${warning ? "warning" : "error"}`;
    return note;
  }
}

/** Underlines each problem, and writes it out under its line so that nobody has to hover to read it. */
export function report(state: EditorState, problems: Problem[], quietLine?: number) {
  const placed = problems
    .filter(({ at }) => at.line)
    .map((problem) => ({ problem, from: positionOf(state.doc, problem.at) }));
  const underlines = placed.map(({ problem, from }) => ({
    from,
    to: state.wordAt(from)?.to ?? Math.min(from + 1, state.doc.lineAt(from).to),
    severity: problem.warning ? ("warning" as const) : ("error" as const),
    message: problem.message,
  }));
  const notes = placed
    .filter(({ problem }) => problem.at.line !== quietLine)
    .map(({ problem, from }) =>
      Decoration.widget({ widget: new Message(problem), block: true, side: 1 }).range(state.doc.lineAt(from).to),
    );
  return [setDiagnostics(state, underlines), { effects: messages.replace.of(notes) }];
}
