package builtin

var (
	asked    = takes("player", "player", "Player", "玩家")
	question = takes("text", "text", "Text", "提示文字")
	seconds  = setting("seconds", "number", "Time limit in seconds", "限时（秒）").help("A time limit. If the room has one too, the shorter counts.", "限时。如果房间也设了限时，以较短的为准。")
	about    = setting("about", "any", "About", "主题").help("An enum value or text that everyone is shown beside the prompt.", "在提示旁向所有人显示的枚举值或文字。")
	secret   = setting("secret", "truth", "Secret", "保密").help("Others learn only that the player has answered.", "其他人只知道该玩家已经作答。")
	fields   = setting("fields", "any", "Values in the text", "文字中的值").rest().
			help("A value for each name that the text has in braces, as in `amount = 12` for `{amount}`.", "文字中每个花括号名称的值，如 `{amount}` 对应 `amount = 12`。")
)

var askingEntries = []Entry{{
	Name: "ask_card", Kind: Function, Result: "card", Title: Words{"Ask for a card", "请玩家选一张牌"},
	Parameters: []Parameter{asked, takes("cards", "cards", "From", "可选的牌"), question, seconds, about, secret, fields},
	Sentence:   Words{"Ask {player} for a card from {cards}", "请 {player} 从 {cards} 中选一张牌"},
	Help:       Words{"Waits for a player to pick one card, and gives it. The card stays where it is.", "等待玩家选一张牌，并给出这张牌。牌仍留在原处。"},
	Example:    `card = ask_card(p, p.hand, "Play a card")`,
}, {
	Name: "ask_cards", Kind: Function, Result: "cards", Title: Words{"Ask for several cards", "请玩家选几张牌"},
	Parameters: []Parameter{
		asked, takes("cards", "cards", "From", "可选的牌"), takes("count", "number", "How many", "张数"), question, seconds, about, secret, fields,
	},
	Sentence: Words{"Ask {player} for {count} cards from {cards}", "请 {player} 从 {cards} 中选 {count} 张牌"},
	Help:     Words{"Waits for a player to pick `count` cards, and gives them. They stay where they are.", "等待玩家选 `count` 张牌，并给出这些牌。牌仍留在原处。"},
	Example:  `gift = ask_cards(p, p.hand, 3, "Pass three cards")`,
}, {
	Name: "ask", Kind: Function, Result: "answer", Title: Words{"Ask for a choice", "请玩家选择行动"},
	Parameters: []Parameter{
		asked, question, takes("actions", "action", "Actions", "行动").rest(), seconds, about, secret,
		setting("default", "text", "When time runs out", "超时行动").help(
			"The action to take when time runs out, or a list of them to try in order. Without one, or if it is not legal, Baize takes an action that needs nothing more, or else the first legal move.",
			"超时后采取的行动，或依次尝试的一组行动。未给出或不合法时，先选无需参数的行动，否则选第一个合法着法。"),
		fields,
	},
	Sentence: Words{"Ask {player} to choose: {actions}", "请 {player} 选择：{actions}"},
	Help: Words{
		"Waits for a player to take one of some actions. `answer.action` is the action's name, and each parameter is a field of the answer.",
		"等待玩家从若干行动中选一个。`answer.action` 是行动的名称，每个参数都是回答的一个字段。",
	},
	Example: `answer = ask(p, "Your turn", action("play", card = pick(p.hand)), action("pass"))`,
}, {
	Name: "action", Kind: Part, Within: []string{"ask"}, Result: "action", Title: Words{"Action", "行动"},
	Parameters: []Parameter{
		takes("name", "text", "Name", "名称"),
		takes("conditions", "condition", "Conditions", "条件").optional("", "").rest(),
		setting("when", "truth", "Offered only if", "提供条件").help("The action is offered only if this holds.", "仅当此条件成立时才提供该行动。"),
		setting("declines", "truth", "Leaves the race", "放弃抢先").help("In `first_of`, it only takes its player out of the race.", "在 `first_of` 中，它只让该玩家退出抢先。"),
		setting("parameters", "parameter", "Parameters", "参数").rest().help("At most one `pick` and four others.", "最多一个 `pick` 和四个其他参数。"),
	},
	Sentence: Words{"{name}", "{name}"},
	Help:     Words{"One kind of answer to a prompt, with what the player must give for it.", "对提示的一种回答，以及玩家为此要给出的内容。"},
	Example:  `ask(p, "Your turn", action("draw", when = len(deck) > 0), action("pass"))`,
}, {
	Name: "pick", Kind: Part, Within: []string{"action"}, Result: "parameter", Title: Words{"Pick cards", "选牌"},
	Parameters: []Parameter{
		takes("cards", "cards", "From", "可选的牌"),
		takes("least", "number", "How many", "张数").optional("one", "1").help("How many cards or, with `most`, the fewest. Without it, the answer is a single card.", "张数；与 `most` 同用时为最少张数。留空则回答是单独一张牌。"),
		takes("most", "number", "At most", "最多").optional("", "").help("The most cards.", "最多张数。"),
		setting("ordered", "truth", "Order matters", "保留顺序").help("The cards keep the order in which they were sent.", "牌保持玩家提交时的顺序。"),
		setting("forming", "combos", "Forming", "组成牌型").help("The cards must form one of these combos, which the answer has as `combo`.", "所选的牌必须组成其中一种牌型，回答的 `combo` 字段即该牌型。"),
		setting("beating", "combo", "Beating", "须压过").help("The combo that they must beat. It may be `None`.", "必须压过的牌型，可以是 `None`。"),
	},
	Sentence: Words{"pick from {cards}", "从 {cards} 中选牌"},
	Help:     Words{"The player gives one card, several, or cards that form a combo.", "玩家给出一张牌、几张牌，或组成牌型的一组牌。"},
	Example:  `ask(p, "Discard", action("discard", cards = pick(p.hand, 1, 3)))`,
}, {
	Name: "number", Kind: Part, Within: []string{"action"}, Result: "parameter", Title: Words{"Give a number", "给出数字"},
	Parameters: []Parameter{
		takes("least", "number", "At least", "最小"), takes("most", "number", "At most", "最大"),
		setting("code", "text", "Refusal code", "拒绝代码").help("The code that refuses a number out of range, in place of `invalid_option`.", "数字超出范围时使用的拒绝代码，代替 `invalid_option`。"),
		setting("sentence", "text", "Refusal", "拒绝时的提示").help("The sentence that goes with that code.", "与该代码一同给出的提示。"),
	},
	Sentence: Words{"a number from {least} to {most}", "{least} 到 {most} 之间的数"},
	Help:     Words{"The player gives a number in a range, which holds both of its ends.", "玩家给出一个范围内的数，包含两端。"},
	Example:  `ask(p, "Your bid", action("bid", amount = number(0, 13)))`,
}, {
	Name: "one_of", Kind: Part, Within: []string{"action"}, Result: "parameter", Title: Words{"Choose one", "任选其一"},
	Parameters: []Parameter{takes("options", "any", "Options", "选项").rest()},
	Sentence:   Words{"one of {options}", "{options} 之一"},
	Help: Words{
		"The player chooses an item of a list of numbers, enum values, players, teams or cells; or one of some texts, as an enum value; " +
			"or a number by its label, as in `one_of((\"Hit\", 1), (\"Stand\", 0))`.",
		"玩家从一个由数字、枚举值、玩家、队伍或格子组成的列表中选一项；或从几段文字中选一段，作为枚举值；或按标签选一个数，如 `one_of((\"Hit\", 1), (\"Stand\", 0))`。",
	},
	Example: `ask(p, "Name a suit", action("name", suit = one_of(Suit), way = one_of("left", "right")))`,
}, {
	Name: "require", Kind: Part, Within: []string{"action"}, Result: "condition", Title: Words{"Require", "要求"},
	Parameters: []Parameter{
		takes("condition", "function", "Condition", "条件").choices("NO_FAULT"),
		takes("code", "text", "Code", "代码"), takes("sentence", "text", "Refusal", "拒绝时的提示"),
	},
	Sentence: Words{"only if {condition}", "仅当 {condition}"},
	Help: Words{
		"Refuses a move, with that code and sentence, unless the condition holds: a truth value, or a function whose parameters are named after the action's.",
		"条件不成立时，以给定的代码和提示拒绝着法。条件是真假值，或参数与行动的参数同名的函数。",
	},
	Example: `ask(p, "Lead", action("play", require(lambda card: card.suit != "hearts", "no_hearts", "Lead another suit."), card = pick(p.hand)))`,
}, {
	Name: "together", Kind: Part, Within: []string{"for"}, Result: "players", Title: Words{"All at once", "同时作答"},
	Parameters: []Parameter{takes("players", "players", "Players", "玩家")},
	Sentence:   Words{"{players}, all at once", "{players}（同时）"},
	Help: Words{
		"The loop's first statement asks all these players at once, and keeps the answers secret until all are in. Then the rest runs for each in turn.",
		"循环的第一条语句同时询问这些玩家，所有人答完之前回答都保密。之后依次为每位玩家执行其余部分。",
	},
	Example: "for q in together(players):\n    card = ask_card(q, q.hand, \"Play a card\")\n    move(card, discard)",
}, {
	Name: "first_of", Kind: Part, Within: []string{"for"}, Result: "players", Title: Words{"First to answer", "抢先作答"},
	Parameters: []Parameter{takes("players", "players", "Players", "玩家")},
	Sentence:   Words{"the first of {players} to answer", "{players} 中最先作答者"},
	Help: Words{
		"The loop's first statement asks all these players at once. The rest runs once, for whoever answers first, or not at all if all decline.",
		"循环的第一条语句同时询问这些玩家。其余部分只为最先作答者执行一次；所有人都放弃则不执行。",
	},
	Example: "for q in first_of(players):\n    ask(q, \"Snap?\", action(\"snap\"), action(\"wait\", declines = True))\n    q.score += 1",
}}
