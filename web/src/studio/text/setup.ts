import { acceptCompletion, autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { nextDiagnostic } from "@codemirror/lint";
import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import {
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { completions, hoverHelp } from "./help";
import { look } from "./look";
import { marks } from "./marks";

/** What the editor always has. It keeps no history, since undo is the draft's. */
export const setup = [
  pythonLanguage,
  look,
  marks,
  lineNumbers(),
  highlightActiveLine(),
  highlightActiveLineGutter(),
  highlightSpecialChars(),
  highlightSelectionMatches(),
  bracketMatching(),
  closeBrackets(),
  indentOnInput(),
  search({ top: true }),
  autocompletion({ override: [completions], icons: false }),
  hoverHelp,
  keymap.of([
    { key: "Tab", run: acceptCompletion },
    { key: "F8", run: nextDiagnostic },
    indentWithTab,
    ...closeBracketsKeymap,
    ...searchKeymap,
    ...defaultKeymap,
  ]),
];

/** Indents as the file's first indented block does. */
export function indentAsIn(text: string) {
  return indentUnit.of(/^def .*:\n+(\t+| +)/m.exec(text)?.[1] ?? "    ");
}

/** CodeMirror's own words in Chinese, by their English. */
export const chinese = {
  Find: "查找",
  Replace: "替换",
  next: "下一个",
  previous: "上一个",
  all: "全部",
  "match case": "区分大小写",
  regexp: "正则表达式",
  "by word": "全词匹配",
  replace: "替换",
  "replace all": "全部替换",
  close: "关闭",
  "current match": "当前匹配",
  "on line": "所在行",
  "replaced $ matches": "已替换 $ 处",
  "replaced match on line $": "已替换第 $ 行的匹配",
  "Go to line": "跳转到行",
  go: "跳转",
  Completions: "补全建议",
  "Control character": "控制字符",
  "Selection deleted": "已删除所选内容",
};
