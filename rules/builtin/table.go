package builtin

var cardEntries = []Entry{{
	Name: "shuffle", Kind: Statement, Title: Words{"Shuffle", "洗牌"},
	Parameters: []Parameter{takes("pile", "zone", "Pile", "牌堆")},
	Sentence:   Words{"Shuffle {pile}", "洗匀 {pile}"},
	Help:       Words{"Puts a pile in random order.", "把牌堆的顺序随机打乱。"},
	Example:    `shuffle(deck)`,
}, {
	Name: "deal", Kind: Statement, Title: Words{"Deal", "发牌"},
	Parameters: []Parameter{
		takes("pile", "zone", "From", "牌堆"),
		takes("count", "number", "Cards each", "每人张数").optional("all the", "全部").help("Leave it out to deal the whole pile.", "留空则发完整个牌堆。"),
	},
	Sentence: Words{"Deal {count} cards from {pile} to each player", "从 {pile} 给每位玩家发 {count} 张牌"},
	Help: Words{
		"Deals `count` rounds of one card, or the whole pile, from seat 0 on, to each player's first hand, or else to their first zone.",
		"从第一个座位起每人一张，发 `count` 轮或发完整个牌堆。牌发到每位玩家的第一个手牌区，没有手牌区则发到其第一个区域。",
	},
	Example: `deal(deck, 5)`,
}, {
	Name: "move", Kind: Statement, Title: Words{"Move cards", "移动牌"},
	Parameters: []Parameter{takes("cards", "cards", "Cards", "牌"), takes("zone", "zone", "To", "移到")},
	Sentence:   Words{"Move {cards} to {zone}", "把 {cards} 移到 {zone}"},
	Help: Words{
		"Moves a card or cards, in order, to the end of a zone, from wherever they are. To draw, move `deck[0]` or `deck[:2]` to a hand.",
		"把一张或多张牌按顺序移到某个区域的末尾，不论它们原来在哪里。摸牌就是把 `deck[0]` 或 `deck[:2]` 移到手牌。",
	},
	Example: `move(deck[0], p.hand)`,
}, {
	Name: "reveal", Kind: Statement, Title: Words{"Reveal", "亮牌"},
	Parameters: []Parameter{takes("cards", "cards", "Cards", "牌"), setting("to", "players", "Only to", "只给").optional("everyone", "所有人")},
	Sentence:   Words{"Show {cards} to {to}", "把 {cards} 亮给 {to}"},
	Help: Words{
		"Turns cards face up where they lie, until they are moved or shuffled. With `to`, it is a peek.",
		"把牌在原处翻开，直到它们被移动或洗牌。给出 `to` 时，只有指定的玩家能看到。",
	},
	Example: `reveal(deck[:2], to = p)`,
}, {
	Name: "all_cards", Kind: Value, Result: "cards", Title: Words{"All cards", "所有牌"},
	Sentence: Words{"all the cards", "所有牌"},
	Help:     Words{"Every card of the game, in the order in which they were declared.", "游戏中的每一张牌，按声明的顺序排列。"},
	Example:  `aces = [c for c in all_cards if c.rank == "A"]`,
}, {
	Name: "subsets", Kind: Part, Within: []string{"for", "min", "max"}, Result: "list", Title: Words{"Ways to take cards", "所有取法"},
	Parameters: []Parameter{takes("cards", "cards", "Cards", "牌"), takes("size", "number", "How many", "张数")},
	Sentence:   Words{"every way to take {size} of {cards}", "从 {cards} 中取 {size} 张的每种取法"},
	Help:       Words{"Every way to take `size` of the cards, for a `for`, `min` or `max`.", "从这些牌中取 `size` 张的每一种取法，用于 `for`、`min` 或 `max`。"},
	Example:    `best = max(subsets(p.hand, 2), key = lambda two: sum([int(c.rank) for c in two]))`,
}, {
	Name: "partition", Kind: Part, Within: []string{"for", "min", "max"}, Result: "list", Title: Words{"Best melds", "最佳组合"},
	Parameters: []Parameter{
		takes("combos", "combos", "Combos", "牌型"), takes("cards", "cards", "Cards", "牌"),
		setting("key", "function", "Worth of a card", "每张牌的价值"),
	},
	Sentence: Words{"the best melds of {combos} in {cards}", "{cards} 中按 {combos} 分出的最佳组合"},
	Help: Words{
		"The sets of cards, each a combo and with no card in two, that are worth most together. A card is worth 1 unless `key` says.",
		"把牌分成互不重叠、各自成牌型的若干组，使总价值最大。不给 `key` 时每张牌的价值为 1。",
	},
	Example: "for meld in partition(Play, p.hand):\n    p.score += len(meld)",
}}

var direction = takes("direction", "number", "Direction", "方向").optional("", "").choices("1", "-1").
	help("-1 goes the other way round.", "-1 表示反方向。")

var playerEntries = []Entry{{
	Name: "players", Kind: Value, Result: "players", Title: Words{"All players", "所有玩家"},
	Sentence: Words{"all players", "所有玩家"},
	Help:     Words{"All the players by seat, with those who are out.", "按座位排列的所有玩家，包括已出局的。"},
	Example:  `leader = players[0]`,
}, {
	Name: "teams", Kind: Value, Result: "list", Title: Words{"All teams", "所有队伍"},
	Sentence: Words{"all teams", "所有队伍"},
	Help:     Words{"All the teams, in order.", "按顺序排列的所有队伍。"},
	Example:  `win(teams[0])`,
}, {
	Name: "around", Kind: Function, Result: "players", Title: Words{"Round the table", "轮流一圈"},
	Parameters: []Parameter{takes("player", "player", "Starting with", "起始玩家"), direction},
	Sentence:   Words{"the players from {player} on", "从 {player} 起的各位玩家"},
	Help:       Words{"The players who are still in, starting with one of them.", "从某位玩家起，依次列出仍未出局的玩家。"},
	Example:    "for q in around(p):\n    move(deck[0], q.hand)",
}, {
	Name: "others", Kind: Function, Result: "players", Title: Words{"Other players", "其他玩家"},
	Parameters: []Parameter{takes("player", "player", "After", "排除的玩家"), direction},
	Sentence:   Words{"the other players after {player}", "{player} 之后的其他玩家"},
	Help:       Words{"The other players who are still in, starting with the next.", "从下家起，依次列出其他仍未出局的玩家。"},
	Example:    "for q in others(p):\n    q.score -= 1",
}}

var matchEntries = []Entry{{
	Name: "announce", Kind: Statement, Title: Words{"Announce", "宣布"},
	Parameters: []Parameter{
		takes("name", "text", "Event name", "事件名称").help("A short word by which scenarios know it.", "一个简短的词，供测试场景识别。"),
		takes("text", "text", "Text", "文字"),
		{Name: "to", Expects: "players", Label: Words{"Only to", "只告诉"}, Optional: true, ByName: true, NameOnly: true},
		fields,
	},
	Sentence: Words{"Announce {text}", "宣布 {text}"},
	Help: Words{
		"Adds a line to the history. Each `{field}` of the text is given by name. With `to`, the others do not learn of it.",
		"在对局记录中添加一行。文字中的每个 `{field}` 都按名称给出。给出 `to` 时，其他人不会知道。",
	},
	Example: `announce("knock", "{who} knocks with {points}", who = p, points = 3)`,
}, {
	Name: "win", Kind: Statement, Title: Words{"Win", "获胜"},
	Parameters: []Parameter{takes("winner", "players", "Winner", "胜者")},
	Sentence:   Words{"{winner} wins", "{winner} 获胜"},
	Help:       Words{"Makes a player, a team or a list of players winners. The match goes on.", "让一位玩家、一支队伍或一组玩家成为胜者。对局不会因此结束。"},
	Example:    `win(p)`,
}, {
	Name: "end", Kind: Statement, Title: Words{"End the match", "结束对局"},
	Sentence: Words{"End the match", "结束对局"},
	Help:     Words{"Ends the match, as returning from `main` does.", "结束对局，与从 `main` 返回相同。"},
	Example:  `end()`,
}, {
	Name: "fail", Kind: Statement, Title: Words{"Stop with a fault", "报错中止"},
	Parameters: []Parameter{takes("why", "text", "Why", "原因")},
	Sentence:   Words{"Stop with the fault {why}", "以错误 {why} 中止对局"},
	Help:       Words{"Stops the match with a fault, for what should never happen.", "以规则错误中止对局，用于本不该发生的情况。"},
	Example:    `fail("Nobody can lead")`,
}, {
	Name: "trial", Kind: Function, Result: "same", Title: Words{"Try out", "试算"},
	Parameters: []Parameter{takes("value", "any", "Value", "值"), takes("fallback", "any", "If it faults", "出错时的值")},
	Sentence:   Words{"{value} as a trial, or else {fallback}", "试算 {value}，出错则为 {fallback}"},
	Help: Words{
		"Works out `value`, then undoes all that this changed. Gives `fallback` if it faults. In it, nothing is shuffled and every roll is 1.",
		"算出 `value`，再撤销其间的一切改动；出错则给出 `fallback`。试算中不会洗牌，骰子总是 1。",
	},
	Example: `top = trial(deck[0], None)`,
}}
