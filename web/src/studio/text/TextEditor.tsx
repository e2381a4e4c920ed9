import { openSearchPanel } from "@codemirror/search";
import { Compartment, EditorState, Transaction } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { useScopes } from "../fields/useScope";
import { useStudio } from "../useStudio";
import { scopes } from "./help";
import { difference, edited, plain } from "./lineEnds";
import { positionOf, report, shade } from "./marks";
import { chinese, indentAsIn, setup } from "./setup";
import "./text.css";

const settings = new Compartment();
const noPhrases = {};
const typingPause = 900;

/** The draft's rule text. That of a graph draft can only be read. */
export function TextEditor() {
  const { t, i18n } = useTranslation();
  const { text, setText, readOnly: editable, problems, running, unreached, selected } = useStudio();
  const scopeAt = useScopes();
  const host = useRef<HTMLDivElement>(null);
  const file = useRef(text);
  const [view, setView] = useState<EditorView>();

  const save = useEffectEvent((transaction: Transaction) => {
    if (!transaction.docChanged || transaction.annotation(Transaction.remote)) return;
    file.current = edited(file.current, transaction.changes);
    setText(file.current);
  });

  useLayoutEffect(() => {
    // In a shadow root CodeMirror adopts its style sheets. Elsewhere it adds a <style>, which the page's policy refuses.
    const root = host.current?.shadowRoot ?? host.current?.attachShadow({ mode: "open" });
    const doc = plain(file.current);
    const listener = EditorView.updateListener.of(({ transactions }) => transactions.forEach(save));
    const view = new EditorView({
      doc,
      root,
      parent: root,
      extensions: [setup, indentAsIn(doc), settings.of([]), listener],
    });
    setView(view);
    return () => view.destroy();
  }, []);

  useLayoutEffect(() => {
    if (!view || text === file.current) return;
    file.current = text;
    const changes = difference(view.state.doc.toString(), plain(text));
    const selection = view.hasFocus ? { anchor: changes.from + changes.insert.length } : undefined;
    view.dispatch({ changes, selection, scrollIntoView: view.hasFocus, annotations: Transaction.remote.of(true) });
  }, [view, text]);

  useLayoutEffect(() => {
    view?.dispatch({
      effects: settings.reconfigure([
        scopes.of(scopeAt),
        EditorState.readOnly.of(!editable),
        EditorState.phrases.of(i18n.language === "zh" ? chinese : noPhrases),
        EditorView.contentAttributes.of({ "aria-label": t("fields.ruleText"), tabindex: "0" }),
      ]),
    });
  }, [view, scopeAt, editable, t, i18n.language]);

  useEffect(() => {
    if (!view) return;
    // A line that is being typed is underlined at once, but its message would make the text jump at every key.
    const { doc, selection } = view.state;
    view.dispatch(...report(view.state, problems, view.hasFocus ? doc.lineAt(selection.main.head).number : undefined));
    const timer = setTimeout(() => view.dispatch(...report(view.state, problems)), typingPause);
    return () => clearTimeout(timer);
  }, [view, problems]);

  useEffect(() => view?.dispatch(shade(view.state, running, unreached)), [view, running, unreached]);

  useEffect(() => {
    if (!view || !running?.line || view.hasFocus) return;
    view.dispatch({ effects: EditorView.scrollIntoView(positionOf(view.state.doc, running), { yMargin: 60 }) });
  }, [view, running]);

  useEffect(() => {
    if (!view || !selected?.line) return;
    const anchor = positionOf(view.state.doc, selected);
    view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    view.focus();
  }, [view, selected]);

  return (
    <div className="text-editor">
      <div ref={host} />
      <div className="text-editor-foot">
        <p>{t(editable ? "fields.textKeys" : "fields.textOfGraph")}</p>
        <button type="button" className="quiet" onClick={() => view && openSearchPanel(view)}>
          {t("fields.search")}
        </button>
      </div>
    </div>
  );
}
