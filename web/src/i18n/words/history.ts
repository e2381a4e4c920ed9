import { words } from "./words";

export const history = words(
  {
    title: "History",
    empty: "The matches you finish will be listed here.",
    older: "Show older matches",
    win: "Won",
    lose: "Lost",
    draw: "Draw",
    notWon: "Not won",
    unfinished: "Unfinished",
    replay: "Replay",
    replayOf: "Replay of {{game}}",
    position: "Move {{index}} of {{last}}",
    back: "Back",
    forward: "Next",
  },
  {
    title: "战绩",
    empty: "打完的对局会列在这里。",
    older: "更早的对局",
    win: "胜",
    lose: "负",
    draw: "平",
    notWon: "未获胜",
    unfinished: "未完成",
    replay: "回放",
    replayOf: "{{game}} 回放",
    position: "第 {{index}} 步，共 {{last}} 步",
    back: "上一步",
    forward: "下一步",
  },
);
