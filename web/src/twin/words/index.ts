import { addWords } from "../../i18n/words/words";
import { refusals } from "../../i18n/zh-glossary";
import { scanner } from "./scanner";
import { twin } from "./twin";

// What the socket refuses comes in both languages. These are the reasons that come over HTTP.
const chinese = {
  ambiguous_actions: "这个游戏有名称相同的动作，无法用手机记录。",
  corrupt_log: "这场对局的记录已损坏。",
  forbidden: "你没有权限这样做。",
  hidden_zones: "按这些设置，游戏里有不公开的牌，无法用手机记录。",
  incompatible_rules: "这场对局的规则版本已不可用。",
  unknown_session: "没有这场对局，它可能已经过期。",
  unknown_version: "对局还没有进行到那一步。",
};
for (const [reason, text] of Object.entries(chinese)) refusals.set(reason, text);

export const areas = addWords({ twin, scanner });
