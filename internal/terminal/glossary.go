package terminal

// glossaries has, by language, this package's phrases, the engine's usual refusals, and
// the common words that a rule file need not translate.
var glossaries = map[string]map[string]string{"zh": {
	"hand": "手牌", "deck": "牌堆", "table": "桌面", "discard": "弃牌", "score": "得分", "round": "回合",
	"play": "出牌", "pass": "过", "draw": "摸牌", "skip": "不出", "choose": "选择", "board": "棋盘",
	"spades": "黑桃", "hearts": "红心", "clubs": "梅花", "diamonds": "方块",

	"Those cards do not go together.":                            "这些牌不构成牌型。",
	"Those cards do not beat the last play.":                     "这些牌没有大过上家。",
	"Those cards can be played in more than one way; say which.": "这些牌有多种出法，请选一种。",
	"The rules do not let you pick that card now.":               "现在不能选这张牌。",

	"%s: %s": "%s：%s", "%s's %s": "%s的%s", "your %s": "你的%s",
	"Seat %d": "%d号位", "Seat %d (you)": "%d号位（你）", "Team %d": "%d队", "Table": "桌上",
	"yes": "是", "no": "否", "nothing": "无", "empty": "空", "card": "牌",
	"1 card": "1 张牌", "%d cards": "%d 张牌", "%d to %d cards": "%d 到 %d 张牌", "%d to %d": "%d 到 %d",
	"%s and %d more": "%s，另有 %d 张", "%d cards, ending %s": "%d 张牌，最后是 %s",
	"%s up to %s": "%s，到 %s", "%s of %s": "%s %s", "%s, in order": "%s（按顺序）",
	"cards that go together": "能组成牌型的牌", "has chosen": "已选好",
	"Shuffled: %s": "洗牌：%s", "Shown in %s: %s": "%s中亮出：%s", "From %s to %s: %s": "从%s到%s：%s",
	"You win!": "你赢了！", "You lose.": "你输了。", "You share the win.": "你并列获胜。", "The match is a draw.": "和局。",
	"The match is over.": "对局结束。", "Final score: %d": "最终得分：%d",
	"%s, by number in the list": "%s（按编号）", "%s, by name": "%s（按牌名）",

	"Set-up": "准备", "Round %d": "第 %d 轮", "Dice: %s": "骰子：%s", "Players: %s": "玩家：%s", "Won by %s.": "%s 获胜。", "Nobody won.": "无人获胜。",
	"The match has not ended.": "对局尚未结束。", "The rules have a fault: %s": "规则出错：%s",
	"The log holds: every step follows from the rules.": "记录无误：每一步都符合规则。",

	"You have seat %d. Type help at any time. (--seed %d)":                "你坐在%d号位。随时可以输入 help 查看帮助。(--seed %d)",
	"You left before the end of the match.":                               "你提前离开了对局。",
	"Roll a die with %d sides. What does it show?":                        "请掷一颗 %d 面骰子。掷出了几点？",
	"Press Enter for your only move: %s":                                  "按回车走唯一的一步：%s",
	"Press Enter for none.":                                               "不选则直接按回车。",
	"There may be more legal moves than these.":                           "可能还有其他走法。",
	"There are more. Type moves all to see them.":                         "还有更多走法。输入 moves all 查看全部。",
	"Type m1 for the first of these, and so on.":                          "输入 m1 选第一种，依此类推。",
	"Type moves to see what you can do.":                                  "输入 moves 查看可以怎么走。",
	"Type a move, or help.":                                               "请输入走法，或输入 help。",
	"Type a number from %d to %d.":                                        "请输入 %d 到 %d 之间的整数。",
	"Pick %s.":                                                            "请选：%s。",
	"The actions are: %s.":                                                "可用的动作：%s。",
	"%q is not a move now. The actions are: %s.":                          "现在不能 %q。可用的动作：%s。",
	"Start with an action: %s.":                                           "请先输入动作：%s。",
	"%q is more than this action takes.":                                  "这个动作用不到 %q。",
	"%q is not one of these: %s.":                                         "%q 不在选项之中：%s。",
	"%q is not a card that you can pick. Type its name, or #1 to #%d.":    "%q 不是可选的牌。请输入牌名，或 #1 到 #%d。",
	"%q could be any of these: %s. Say which.":                            "%q 可以指 %s，请说明是哪一张。",
	"You named %q more often than you have it.":                           "你没有那么多张 %q。",
	"Which do you mean? Plain numbers will be read that way from now on.": "你指的是哪一种？此后单独的数字都按这种方式理解。",

	help: `输入动作和它需要的内容，例如“出牌 #2”。没写的部分会再问你；不会混淆时可以省略动作。
  牌可以用编号或牌名：#2、2、qs、黑桃Q。出牌型时只写点数即可：33344。
  moves   列出可以怎么走；走法很多时，moves all 列出全部
  table   显示你能看到的全部内容
  back    重新输入这一步
  quit    离开对局
如果游戏本身用到了这些词，请在前面加斜杠：/quit。`,
}}
