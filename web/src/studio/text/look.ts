import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

// Colours are the page's own variables, or pairs for light and dark, so the editor follows the page with no script.

const highlighting = HighlightStyle.define([
  { tag: tags.keyword, color: "light-dark(#8a2ba0, #dba6f0)" },
  { tag: tags.string, color: "light-dark(#17613b, #8fdcae)" },
  { tag: [tags.number, tags.bool, tags.null], color: "light-dark(#96400a, #f5b97f)" },
  { tag: tags.function(tags.variableName), color: "light-dark(#1553ad, #94c3ff)" },
  { tag: tags.function(tags.definition(tags.variableName)), color: "light-dark(#1553ad, #94c3ff)", fontWeight: "700" },
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
]);

const monospace = 'ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace';
const wash = (colour: string, percent: number) => `color-mix(in srgb, var(${colour}) ${percent}%, transparent)`;
const control = { border: "1px solid var(--edge)", borderRadius: "0.4rem", color: "var(--ink)", font: "inherit" };

const theme = EditorView.theme({
  "&": { height: "100%", color: "var(--ink)", background: "var(--surface)", fontSize: "0.9rem" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: monospace, lineHeight: "1.55" },
  ".cm-content": { padding: "0.5rem 0", caretColor: "var(--ink)" },
  ".cm-gutters": { border: "none", color: "var(--muted)", background: "var(--paper)" },
  ".cm-activeLine": { background: "none" },
  "&.cm-focused .cm-activeLine": { background: wash("--ink", 4) },
  ".cm-activeLineGutter": { color: "var(--ink)", background: "var(--tint)" },
  ".cm-line.unreached": {
    background: `repeating-linear-gradient(-45deg, ${wash("--ink", 9)} 0 4px, transparent 4px 8px)`,
    boxShadow: "inset 3px 0 var(--edge)",
  },
  "& .cm-content .cm-line.running": { background: wash("--gold", 20), boxShadow: "inset 3px 0 var(--gold)" },
  "&.cm-focused .cm-matchingBracket, .cm-selectionMatch": { background: wash("--green", 18) },
  ".cm-searchMatch": { background: wash("--gold", 25) },
  ".cm-searchMatch-selected": { outline: "2px solid var(--focus)" },
  ".problem": { margin: "0.1rem 0.5rem", padding: "0.15rem 0.6rem", borderRadius: "0.4rem", whiteSpace: "normal" },
  ".problem, .cm-panels, .cm-tooltip": { fontFamily: "system-ui, sans-serif" },
  ".problem.error": { color: "var(--bad)", background: "var(--bad-fill)" },
  ".problem.warning": { color: "var(--warning)", background: "var(--warning-fill)" },

  ".cm-panels": { zIndex: "1", color: "var(--ink)", background: "var(--paper)" },
  ".cm-panels-top": { borderBottom: "1px solid var(--line)" },
  ".cm-textfield": { ...control, background: "var(--surface)" },
  ".cm-textfield::placeholder": { color: "var(--muted)" },
  ".cm-button, .cm-button:active": { ...control, background: "var(--surface)", cursor: "pointer" },
  ".cm-panel.cm-search label": { fontSize: "inherit" },
  ".cm-panel.cm-search [name=close]": { width: "2rem", height: "2rem", color: "var(--muted)", fontSize: "1.3rem" },

  ".cm-tooltip": {
    border: "1px solid var(--line)",
    borderRadius: "0.4rem",
    color: "var(--ink)",
    background: "var(--surface)",
    boxShadow: "0 0.4rem 1.2rem var(--shade)",
  },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { maxHeight: "16rem", fontFamily: monospace },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "0.2rem 0.6rem" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": { color: "var(--good)", background: "var(--good-fill)" },
  ".cm-completionMatchedText": { fontWeight: "700", textDecoration: "none" },
  ".cm-completionDetail": { color: "var(--muted)", fontFamily: "system-ui, sans-serif", fontStyle: "normal" },
  ".help, .cm-tooltip.cm-completionInfo": { maxWidth: "min(26rem, 80vw)", padding: "0.4rem 0.6rem" },
  ".help code": { display: "block", fontFamily: monospace, fontWeight: "700" },
});

export const look = [theme, syntaxHighlighting(highlighting)];
