package builtin

var (
	members   = setting("members", "member", "Zones and variables", "区域和变量").rest()
	variables = setting("variables", "member", "Variables", "变量").rest()
	audiences = []string{"EVERYONE", "OWNER", "TEAM", "NOBODY"}
)

var declarationEntries = []Entry{{
	Name: "game", Kind: Declaration, Title: Words{"Game", "游戏"},
	Parameters: []Parameter{
		takes("name", "text", "Name", "名称"), takes("players", "any", "Players", "人数").named().choices("2", "4", "(2, 5)"),
		setting("teams", "number", "Teams", "队伍数"), setting("description", "text", "Description", "简介"),
		setting("lowest_score_wins", "truth", "Lowest score wins", "低分获胜"),
	},
	Sentence: Words{"{name}, for {players} players", "{name}，{players} 人游戏"},
	Help:     Words{"Comes once. `players` is a number or a range. Optional: `description`, `teams = 2`, `lowest_score_wins = True`.", "只写一次。`players` 是一个数或一个范围。可选：`description`、`teams = 2`、`lowest_score_wins = True`。"},
	Example:  `game("Trumps", players = (2, 5))`,
}, {
	Name: "enum", Kind: Declaration, Title: Words{"Enum", "枚举"},
	Parameters: []Parameter{takes("values", "text", "Values", "值").rest()},
	Sentence:   Words{"one of {values}", "{values} 之一"},
	Help:       Words{"A type with named values, lowest first.", "由若干具名值组成的类型，从小到大排列。"},
	Example:    `Colour = enum("red", "black")`,
}, {
	Name: "option", Kind: Declaration, Title: Words{"Option", "房间选项"},
	Parameters: []Parameter{takes("label", "text", "Label", "标签"), takes("values", "list", "Values", "可选值"), setting("default", "any", "Default", "默认值")},
	Sentence:   Words{"{label}, chosen from {values}", "{label}，从 {values} 中选择"},
	Help: Words{
		"A constant that each room chooses from some numbers, texts or truth values, or an enum. The default is the first unless given.",
		"由每个房间从若干数字、文字、真假值或一个枚举中选定的常量。未指定默认值时取第一个。",
	},
	Example: `TARGET = option("Play to", [50, 100], default = 100)`,
}, {
	Name: "variable", Kind: Declaration, Title: Words{"Variable", "变量"},
	Parameters: []Parameter{
		takes("initial", "any", "First value", "初始值"), setting("seen_by", "audience", "Seen by", "谁能看到").choices(audiences...),
		setting("layout", "layout", "Layout", "显示方式").choices(`"badge"`, `"chips"`, `"dice"`, `"none"`),
	},
	Sentence: Words{"a variable that starts as {initial}", "初始为 {initial} 的变量"},
	Help:     Words{"A variable with a `layout`, or that not everyone sees.", "指定了 `layout` 或并非人人可见的变量。"},
	Example:  `bid = variable(0, seen_by = NOBODY)`,
}, {
	Name: "zone", Kind: Declaration, Title: Words{"Zone", "区域"},
	Parameters: []Parameter{
		takes("cards", "cards", "Cards", "起始的牌").optional("", "").rest(), takes("seen_by", "audience", "Seen by", "谁能看到").named().choices(audiences...),
		setting("ordered", "truth", "Keeps its order", "保留顺序"),
		setting("layout", "layout", "Layout", "显示方式").choices(`"fan"`, `"row"`, `"stack"`, `"grid"`, `"none"`),
	},
	Sentence: Words{"a zone seen by {seen_by}", "{seen_by} 可见的区域"},
	Help:     Words{"A place for cards, with the cards that start there.", "放牌的地方，以及开局时就在那里的牌。"},
	Example:  `trick = zone(seen_by = EVERYONE)`,
}, {
	Name: "cards", Kind: Part, Within: []string{"zone"}, Title: Words{"Cards", "一组牌"},
	Parameters: []Parameter{setting("copies", "number", "Copies", "份数"), setting("properties", "any", "Properties", "属性").rest()},
	Sentence:   Words{"a card for each {properties}", "每种 {properties} 一张牌"},
	Help:       Words{"Makes a card for each combination of its properties' values.", "为各属性取值的每一种组合生成一张牌。"},
	Example:    `stock = zone(cards(suit = Suit, rank = Rank, copies = 2), seen_by = NOBODY)`,
}, {
	Name: "player", Kind: Declaration, Title: Words{"Each player has", "每位玩家拥有"}, Parameters: []Parameter{members},
	Sentence: Words{"Each player has {members}", "每位玩家拥有 {members}"},
	Help:     Words{"Zones and variables that each player has: `p.taken`, `p.lives`.", "每位玩家各自拥有的区域和变量：`p.taken`、`p.lives`。"},
	Example:  `player(taken = zone(seen_by = OWNER), lives = 3)`,
}, {
	Name: "team", Kind: Declaration, Title: Words{"Each team has", "每支队伍拥有"}, Parameters: []Parameter{members},
	Sentence: Words{"Each team has {members}", "每支队伍拥有 {members}"},
	Help:     Words{"Zones and variables that each team has: `p.team.level`. Seats join the teams in turn, so partners sit apart.", "每支队伍各自拥有的区域和变量：`p.team.level`。座位轮流加入各队，所以队友不相邻。"},
	Example:  `team(level = 2)`,
}, {
	Name: "card", Kind: Declaration, Title: Words{"Each card has", "每张牌拥有"}, Parameters: []Parameter{variables},
	Sentence: Words{"Each card has {variables}", "每张牌拥有 {variables}"},
	Help:     Words{"Variables that each card has: `c.marked`. Nobody sees them.", "每张牌各自拥有的变量：`c.marked`。没有人看得到它们。"},
	Example:  `card(marked = False)`,
}, {
	Name: "grid", Kind: Declaration, Title: Words{"Grid", "方格棋盘"},
	Parameters: []Parameter{takes("rows", "number", "Rows", "行数"), takes("columns", "number", "Columns", "列数"), variables},
	Sentence:   Words{"a grid of {rows} by {columns}", "{rows} 行 {columns} 列的棋盘"},
	Help:       Words{"A board of rows and columns, with the variables that each cell has.", "由行和列组成的棋盘，以及每个格子拥有的变量。"},
	Example:    `board = grid(3, 3, owner = None)`,
}, {
	Name: "track", Kind: Declaration, Title: Words{"Track", "路径棋盘"},
	Parameters: []Parameter{takes("cells", "any", "Length or names", "长度或格子名称"), setting("loop", "truth", "Goes round", "首尾相连"), variables},
	Sentence:   Words{"a track of {cells}", "{cells} 格的路径"},
	Help:       Words{"A board that is one line of cells, given by their number or their names.", "由一串格子组成的棋盘，给出格子的数量或名称。"},
	Example:    `path = track(20, loop = True)`,
}, {
	Name: "combos", Kind: Declaration, Title: Words{"Combos", "牌型"},
	Parameters: []Parameter{
		takes("patterns", "combo", "Combos", "牌型").rest(),
		setting("wild", "function", "Wild cards", "百搭牌").help(
			"A function that says which cards can stand for any other. A play of wild cards alone counts as what they really are.",
			"判断哪些牌可以代替任何牌的函数。只出百搭牌时，按其本来的点数计算。"),
		setting("natural", "list", "Never stood for", "不可代替的点数").help("The ranks that no wild card can stand for.", "百搭牌不能代替的点数。"),
		setting("strength", "function", "Order of ranks", "点数大小").help(
			"A function that gives a rank a number, which orders combos with a run of 1.", "为点数给出一个数的函数，用来比较只有一种点数的牌型。"),
	},
	Sentence: Words{"the combos {patterns}", "牌型 {patterns}"},
	Help:     Words{"The patterns that cards can form, with an order among them.", "牌可以组成的各种牌型，以及它们之间的大小。"},
	Example:  `Meld = combos(combo("set", alike = (3, 4)), wild = lambda c: c.rank == "2")`,
}, {
	Name: "combo", Kind: Part, Within: []string{"combos"}, Title: Words{"Combo", "一种牌型"},
	Parameters: []Parameter{
		takes("name", "text", "Name", "名称"),
		setting("alike", "any", "Cards of each rank", "每种点数的张数").help("Cards of each rank: `2`, or a range such as `(3, 4)`. 1 if left out.", "每种点数的张数：`2`，或 `(3, 4)` 这样的范围。默认为 1。"),
		setting("run", "any", "Ranks in a row", "连续点数").help("Ranks in the run: `5`, or a range such as `(3, 13)`. 1 if left out.", "连续点数的个数：`5`，或 `(3, 13)` 这样的范围。默认为 1。"),
		setting("kickers", "list", "Kickers", "带牌").choices("[1]", "[2]", "[1, 1]").help(
			"What each rank of the run brings along, from other ranks: `[1]` a card, `[2]` a pair, `[1, 1]` two cards.", "每种点数所带的其他点数的牌：`[1]` 一张，`[2]` 一对，`[1, 1]` 两张。"),
		setting("repeats", "number", "Kickers alike", "带牌可重复数").help("How many kickers may have the same rank. 1 if left out.", "带牌中同一点数最多可出现几次。默认为 1。"),
		setting("tier", "number", "Tier", "等级").help("It beats every combo of a lower tier. 0 if left out.", "可以压过所有等级更低的牌型。默认为 0。"),
		setting("suited", "truth", "One suit", "同花").help("If `True`, all its cards have one suit.", "为 `True` 时，所有牌必须同一花色。"),
		setting("ranks", "list", "Ranks", "可用点数").help(
			"The ranks that it may use, in order, such as `Rank[:12]`; all if left out. `[\"A\"] + Rank` lets an ace be low or high.",
			"可以使用的点数，按顺序排列，如 `Rank[:12]`；默认为全部。`[\"A\"] + Rank` 让 A 可大可小。"),
		setting("when", "truth", "Only if", "启用条件").help("It exists only if this constant, such as an option, is true.", "仅当这个常量（如房间选项）为真时才存在。"),
	},
	Sentence: Words{"{name}", "{name}"},
	Help:     Words{"A run of neighbouring ranks, with the same number of cards in each.", "一段连续的点数，每种点数的张数相同。"},
	Example:  `Straight = combos(combo("straight", run = 5))`,
}, {
	Name: "translate", Kind: Declaration, Title: Words{"Translation", "翻译"},
	Parameters: []Parameter{takes("language", "text", "Language", "语言").choices(`"zh"`, `"en"`), takes("texts", "texts", "Texts", "文字")},
	Sentence:   Words{"Translate to {language}", "翻译为 {language}"},
	Help:       Words{"Puts the texts and names that players see in another language.", "把玩家看到的文字和名称翻译成另一种语言。"},
	Example:    `translate("zh", {"discard": "弃牌堆"})`,
}}
