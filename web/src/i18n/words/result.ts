import { words } from "./words";

export const result = words(
  {
    title: "Result",
    won: "You win!",
    wonBy_one: "{{names}} wins",
    wonBy_other: "{{names}} win",
    draw: "It is a draw",
    notWon: "You did not win",
    abandoned: "The match was abandoned",
    fault: "A mistake in the rules stopped the match",
    place: "Place",
    player: "Player",
    score: "Score",
    winner: "Winner",
    replay: "Watch the replay",
  },
  {
    title: "结果",
    won: "你赢了！",
    wonBy_other: "{{names}} 获胜",
    draw: "平局",
    notWon: "你没有获胜",
    abandoned: "有玩家中途离开",
    fault: "规则出错，对局中止",
    place: "名次",
    player: "玩家",
    score: "得分",
    winner: "胜者",
    replay: "观看回放",
  },
);
