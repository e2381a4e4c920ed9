package builtin

var (
	items    = takes("items", "list", "List", "列表")
	orderKey = setting("key", "function", "Compared by", "比较依据").help("Gives one number or enum value for an item.", "为每一项给出一个数或枚举值。")
	compared = []Parameter{takes("values", "any", "Values", "值").rest(), orderKey}
)

var listEntries = []Entry{{
	Name: "len", Kind: Function, Result: "number", Title: Words{"Count", "数量"}, Parameters: []Parameter{items},
	Sentence: Words{"the number of {items}", "{items} 的数量"},
	Help:     Words{"How many items a list has, or cards a zone.", "列表中的项数，或区域中的牌数。"},
	Example:  `p.score = len(p.hand)`,
}, {
	Name: "first", Kind: Function, Result: "item", Title: Words{"First", "第一项"}, Parameters: []Parameter{items},
	Sentence: Words{"the first of {items}", "{items} 的第一项"},
	Help:     Words{"The first item, or `None` if there is none.", "第一项；没有则为 `None`。"},
	Example:  `finished = first([q for q in players if not q.hand])`,
}, {
	Name: "any", Kind: Function, Result: "truth", Title: Words{"Any", "任一"}, Parameters: []Parameter{items},
	Sentence: Words{"any of {items}", "{items} 中任一成立"},
	Help:     Words{"Whether some item is true. It stops at the first that is.", "是否至少有一项为真。遇到第一个为真的项即停止。"},
	Example:  `has_ace = any([c.rank == "A" for c in p.hand])`,
}, {
	Name: "all", Kind: Function, Result: "truth", Title: Words{"All", "全部"}, Parameters: []Parameter{items},
	Sentence: Words{"all of {items}", "{items} 全部成立"},
	Help:     Words{"Whether every item is true. It stops at the first that is not.", "是否每一项都为真。遇到第一个不为真的项即停止。"},
	Example:  `going_on = all([q.score < 100 for q in players])`,
}, {
	Name: "min", Kind: Function, Result: "item", Title: Words{"Lowest", "最小"}, Parameters: compared,
	Sentence: Words{"the lowest of {values}", "{values} 中最小的"},
	Help:     Words{"The lowest of several values, or of one list's items. Of equals, it gives the first.", "几个值或一个列表中最小的一项；相等时取最先的。"},
	Example:  `count = min(2, len(deck))`,
}, {
	Name: "max", Kind: Function, Result: "item", Title: Words{"Highest", "最大"}, Parameters: compared,
	Sentence: Words{"the highest of {values}", "{values} 中最大的"},
	Help:     Words{"The highest of several values, or of one list's items. Of equals, it gives the first.", "几个值或一个列表中最大的一项；相等时取最先的。"},
	Example:  `best = max(p.hand, key = lambda c: c.rank)`,
}, {
	Name: "sorted", Kind: Function, Result: "same", Title: Words{"Sorted", "排序"},
	Parameters: []Parameter{items, orderKey, setting("reverse", "truth", "Highest first", "从大到小")},
	Sentence:   Words{"{items} in order", "排好序的 {items}"},
	Help:       Words{"A sorted copy, lowest first. Equal items keep their order.", "从小到大排好序的副本；相等的项保持原来的顺序。"},
	Example:    `standing = sorted(players, key = lambda q: q.score, reverse = True)`,
}, {
	Name: "unique", Kind: Function, Result: "same", Title: Words{"Without repeats", "去重"}, Parameters: []Parameter{items},
	Sentence: Words{"{items} without repeats", "去重后的 {items}"},
	Help:     Words{"The items without their repeats.", "去掉重复项后的列表。"},
	Example:  `suits = unique([c.suit for c in p.hand])`,
}, {
	Name: "range", Kind: Function, Result: "list", Title: Words{"Numbers", "数列"},
	Parameters: []Parameter{
		takes("start", "number", "Start, or how many", "起点或个数"),
		takes("stop", "number", "Stop before", "终点（不含）").optional("", ""), takes("step", "number", "Step", "步长").optional("", ""),
	},
	Sentence: Words{"the range {start}", "数列 {start}"},
	Help: Words{
		"`range(n)` is the `n` numbers from 0 on. `range(start, stop)` ends just before `stop`. The step is a constant.",
		"`range(n)` 是从 0 起的 `n` 个数。`range(start, stop)` 到 `stop` 之前为止。步长必须是常量。",
	},
	Example: "for n in range(3):\n    move(deck[0], p.hand)",
}}

var numberEntries = []Entry{{
	Name: "roll", Kind: Function, Result: "number", Title: Words{"Roll a die", "掷骰子"},
	Parameters: []Parameter{takes("sides", "number", "Sides", "面数").choices("6")},
	Sentence:   Words{"Roll a die with {sides} sides", "掷一个 {sides} 面骰"},
	Help: Words{
		"A number from 1 to `sides`. Nobody sees it unless the rules announce it or keep it in a variable.",
		"1 到 `sides` 之间的随机数。除非规则宣布它或把它存入变量，否则没有人看得到。",
	},
	Example: `steps = roll(6)`,
}, {
	Name: "sum", Kind: Function, Result: "number", Title: Words{"Total", "总和"}, Parameters: []Parameter{items},
	Sentence: Words{"the total of {items}", "{items} 的总和"},
	Help:     Words{"The total of some numbers. `True` counts as 1.", "若干数的总和；`True` 算作 1。"},
	Example:  `total = sum([q.score for q in players])`,
}, {
	Name: "abs", Kind: Function, Result: "number", Title: Words{"Without its sign", "绝对值"},
	Parameters: []Parameter{takes("number", "number", "Number", "数")},
	Sentence:   Words{"{number} without its sign", "{number} 的绝对值"},
	Help:       Words{"A number without its sign.", "一个数的绝对值。"},
	Example:    `gap = abs(p.score - (p + 1).score)`,
}, {
	Name: "int", Kind: Function, Result: "number", Title: Words{"As a number", "转为数字"},
	Parameters: []Parameter{takes("value", "any", "Value", "值")},
	Sentence:   Words{"{value} as a number", "{value} 的序号"},
	Help:       Words{"The position from 0 of a player, team, cell, card or enum value, or 1 for `True`.", "玩家、队伍、格子、牌或枚举值从 0 起的序号；`True` 为 1。"},
	Example:    `p.score += int(deck[0].rank)`,
}}
