import { words } from "./words";

export const publish = words(
  {
    make: "Make a game",
    edit: "Edit in the studio",
    refused_one: "The rules have a problem.",
    refused_other: "The rules have {{count}} problems.",
    file: "Rule file",
    name: "Name of the game",
    line: "Line {{line}}, column {{column}}",
    node: "{{flow}}, node {{node}}",
    yours: "Your game, version {{version}}",
    withdraw: "Withdraw",
    confirmWithdraw: "Nobody will be able to start this game again. Withdraw it?",
    unlistedByAdmin: "An administrator has unlisted this game. You can still play it with friends.",
  },
  {
    make: "制作游戏",
    edit: "在工作室中编辑",
    refused_other: "规则中有 {{count}} 个问题。",
    file: "规则文件",
    name: "游戏名称",
    line: "第 {{line}} 行，第 {{column}} 列",
    node: "{{flow}}，节点 {{node}}",
    yours: "你的游戏，第 {{version}} 版",
    withdraw: "下架",
    confirmWithdraw: "下架后将无法再开始这个游戏。确定下架吗？",
    unlistedByAdmin: "管理员已取消公开这个游戏。你仍然可以和朋友一起玩。",
  },
);
