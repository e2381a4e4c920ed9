import type { CompletionSource } from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import { type EditorState, Facet } from "@codemirror/state";
import { hoverTooltip } from "@codemirror/view";
import type { Place } from "../design";
import { complete } from "../fields/complete";
import { offerBuiltin, offerName } from "../fields/offers";
import { builtinNamed, emptyScope, lookUp, type Scope } from "../fields/scope";
import { take } from "../fields/suggest";

/** How the editor finds the scope at a line. */
export const scopes = Facet.define<(at: Place) => Scope>();

function scopeAt(state: EditorState, position: number) {
  const { number, text } = state.doc.lineAt(position);
  return state.facet(scopes)[0]?.({ line: number, column: text.search(/\S|$/) + 1 }) ?? emptyScope;
}

/** The function or declaration around a position, which is all that need be parsed to complete a word in it. */
function surroundings({ doc }: EditorState, position: number) {
  const begins = (line: number) => /^[^\s#)\]}]/.test(doc.line(line).text);
  let first = doc.lineAt(position).number;
  let last = first;
  while (first > 1 && !begins(first)) first--;
  while (last < doc.lines && !begins(last + 1)) last++;
  return { start: doc.line(first).from, end: doc.line(last).to };
}

/** Completes as the fields of the graph do. */
export const completions: CompletionSource = (context) => {
  const { state, pos, explicit } = context;
  if (!explicit && !context.matchBefore(/[\p{L}\p{N}_."']/u)) return null;
  const { start, end } = surroundings(state, pos);
  const found = complete(state.sliceDoc(start, end), pos - start, scopeAt(state, pos));
  if (!found) return null;
  return {
    from: start + found.from,
    options: found.offers.map((offer, index) => ({
      label: offer.code.replace(/\(\)$/, ""),
      detail: offer.about,
      info: offer.help,
      sortText: String(index).padStart(5, "0"),
      apply(view, _completion, from, cursor) {
        // The rest of the word goes too, and so does a text's closing quotation mark.
        const to = cursor + (start + found.to - pos);
        const next = view.state.sliceDoc(to, to + 1);
        const taken = take(next, { ...offer, from: 0, to: 0 });
        view.dispatch({
          changes: { from, to: to + next.length, insert: taken.value },
          selection: { anchor: from + taken.cursor },
          userEvent: "input.complete",
        });
      },
    })),
  };
};

/** Explains the built-in under the pointer, or says what one of the author's own names is. */
export const hoverHelp = hoverTooltip(({ state }, position, side) => {
  const { name: kind, from, to } = syntaxTree(state).resolveInner(position, side);
  if (kind !== "VariableName") return null;
  const name = state.sliceDoc(from, to);
  const scope = scopeAt(state, position);
  const builtin = builtinNamed(scope, name);
  const own = lookUp(scope, name);
  const offer = builtin ? offerBuiltin(builtin) : own && offerName(own);
  if (!offer) return null;
  return {
    pos: from,
    end: to,
    above: true,
    create() {
      const dom = Object.assign(document.createElement("div"), { className: "help", role: "tooltip" });
      const heading = Object.assign(document.createElement("code"), { textContent: offer.label ?? offer.code });
      dom.append(heading, offer.help ?? offer.about);
      return { dom };
    },
  };
});
