import { words } from "./words";

export const trial = words(
  {
    title: "The trial match",
    fault: "A trial match of random moves met a fault.",
    endless: "A trial match of random moves did not end.",
    atStart: "It happened before the first move.",
    moves: "The moves that led there",
    someMoves: "Some of its moves",
    steps: "Moves",
    seat: "Seat {{seat}}",
    download: "Download the scenario",
    replay: "To replay the match, download the rules too, from Files, and run:",
  },
  {
    title: "试玩对局",
    fault: "随机试玩时规则出错了。",
    endless: "随机试玩的对局无法结束。",
    atStart: "问题出现在第一步之前。",
    moves: "出错前的走法",
    someMoves: "其中的部分走法",
    steps: "走法",
    seat: "{{seat}} 号位",
    download: "下载场景文件",
    replay: "再从“文件”下载规则，然后运行以下命令即可重现：",
  },
);
