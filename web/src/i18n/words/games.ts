import { words } from "./words";

export const games = words(
  {
    title: "Games",
    choose: "Choose a game",
    unknown: "There is no such game.",
    players: "{{range}} players",
    playerCount: "Number of players",
    withFriends: "With friends",
    howToPlay: "How to play",
  },
  {
    title: "游戏",
    choose: "选择游戏",
    unknown: "没有这个游戏。",
    players: "{{range}} 人",
    playerCount: "玩家人数",
    withFriends: "和朋友玩",
    howToPlay: "玩法说明",
  },
);
