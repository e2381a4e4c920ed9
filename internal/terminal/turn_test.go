package terminal_test

import (
	"strings"
	"testing"
)

// everyPrompt asks twice with each kind of action. The hand is, in this order,
// 2♣ 3♣ 10♣ Q♣ 2♥ 3♥ 10♥ Q♥, red joker.
const everyPrompt = `
game("Prompts", players = 1)
Rank = enum("2", "3", "10", "Q", "red joker")
Suit = enum("clubs", "hearts")
deck = zone(cards(suit = Suit, rank = Rank[:-1]), cards(rank = "red joker"), seen_by = NOBODY)
board = grid(2, 2)
player(hand = zone(seen_by = OWNER))
Play = combos(combo("set", alike = (1, 2)), combo("run", run = (2, 3)), combo("ladder", run = 3))

def main():
    p = players[0]
    move(deck, p.hand)
    for n in range(2):
        ask(p, "Go",
            action("play", cards = pick(p.hand, forming = Play)),
            action("drop", card = pick([c for c in p.hand if c.suit == "clubs"])),
            action("stack", pile = pick(p.hand, 0, 2, ordered = True)),
            action("wild", card = pick(p.hand), suit = one_of(Suit)),
            action("raise to", require(lambda amount: amount != 13, "unlucky", "Not thirteen."), amount = number(2, 500)),
            action("bet", amount = one_of([10, 100])),
            action("mark", square = one_of(board), who = one_of(players)),
            action("go", way = one_of("far left", "right")),
            action("never", require(lambda card: False, "no", "Not ever."), card = pick(p.hand)),
            action("table"))
`

func TestWaysToTypeAMove(t *testing.T) {
	m := match(t, everyPrompt)
	for typed, want := range map[string][]string{
		"drop #3":               {"(you): drop 10♣"},
		"drop 4":                {"(you): drop Q♣"},
		"DROP Qc":               {"(you): drop Q♣"},
		"drop queen of clubs":   {"(you): drop Q♣"},
		"drop 10 clubs":         {"(you): drop 10♣"},
		"drop 10♣":              {"(you): drop 10♣"},
		"drop 10":               {"(you): drop 10♣"},
		"dr q":                  {"(you): drop Q♣"},
		"ｄｒｏｐ　＃１":               {"(you): drop 2♣"},
		"drop;#1":               {"Pick 1 card.", "(you): drop 2♣"},
		"drop 2;1;drop 3":       {"1) 3♣, by number", "2) 2♣, by name", "(you): drop 3♣", "(you): drop 10♣"},
		"drop 2;2;drop 3":       {"Which do you mean?", "(you): drop 2♣", "(you): drop 3♣"},
		"drop 2;2;drop 4":       {"(you): drop 2♣", `"4" is not a card that you can pick`},
		"drop qh":               {"The rules do not let you pick that card now."},
		"drop #5":               {`"#5" is not a card that you can pick. Type its name, or #1 to #4.`},
		"drop #1 #2":            {"> Pick 1 card."},
		"play qq":               {"(you): play Q♣ Q♥ (set)"},
		"play 10q":              {"(you): play 10♣ Q♣ (run)"},
		"play q, qc":            {"(you): play Q♣ Q♥ (set)"},
		"play red joker":        {"(you): play red joker (set)"},
		"play red":              {"(you): play red joker (set)"},
		"play qqq":              {`You named "q" more often than you have it.`},
		"play 2c qc":            {"Those cards do not go together."},
		"play 310q;9;2":         {"1) run up to Q", "2) ladder up to Q", "Type a number from 1 to 2.", "(you): play 3♣ 10♣ Q♣ (ladder)"},
		"stack qh 2c":           {"(you): stack Q♥ 2♣"},
		"stack q":               {`"q" could be any of these: Q♣ Q♥. Say which.`},
		"stack q q":             {"(you): stack Q♣ Q♥"},
		"stack;":                {"Press Enter for none.", "(you): stack\n"},
		"wild #1 hearts":        {"(you): wild 2♣, suit hearts"},
		"wild qc;2":             {"suit: 1) clubs, 2) hearts", "(you): wild Q♣, suit hearts"},
		"wild qc spades":        {`"spades" is not one of these: clubs, hearts.`},
		"raise to 40":           {"(you): raise to 40"},
		"40":                    {"(you): raise to 40"},
		"raise;1;lots;500":      {"Type a number from 2 to 500.", "Type a number from 2 to 500.", "(you): raise to 500"},
		"raise 13":              {"Not thirteen. Type moves"},
		"bet 1":                 {`"1" is not one of these: 10, 100.`},
		"bet 10 0":              {`"0" is more than this action takes.`},
		"100":                   {"Start with an action: raise to, bet."},
		"mark B2 0":             {"(you): mark square b2, Seat 0 (you)"},
		"b1;0":                  {"(you): mark square b1, Seat 0 (you)"},
		"go far left":           {"(you): go far left"},
		"go r":                  {"(you): go right"},
		"never #1":              {"!never <", "Not ever."},
		"dance":                 {`"dance" is not a move now. The actions are: play, drop,`},
		"":                      {"Type a move, or help."},
		"drop;back;table":       {"Pick 1 card.", "Go\n", "(you): table"},
		"/table":                {"> \nboard", "hand: 2♣", "!(you): table"},
		"?":                     {"list the legal moves"},
		"moves;m1":              {"m1 ", "play 2♣ (set)", "raise to <2 to 12>", "(you): play 2♣ (set)"},
		"raise;quit;table":      {"You left", "!(you): table"},
		"\ufefftable\r;table\r": {"(you): table", "(you): table", "The match is over."},
	} {
		t.Run(typed, func(t *testing.T) {
			out, state := play(t, m, typed)
			holds(t, out, want...)
			if made := strings.Count(strings.Join(want, "\n"), "(you): ") - strings.Count(strings.Join(want, "\n"), "!(you): "); state.Moves() != made {
				t.Errorf("%d moves were made, not %d", state.Moves(), made)
			}
		})
	}
}

func TestMenusAndOnlyMoves(t *testing.T) {
	out, _ := play(t, match(t, `
game("Menu", players = 1)
def main():
    ask(players[0], "First", action("hit"), action("quit"))
    ask(players[0], "Second", action("hit"), action("quit"))
    ask(players[0], "Third", action("roll"))
    ask(players[0], "Fourth", action("bid", amount = number(1, 9)))
    ask(players[0], "Fifth", action("hit"), action("quit"))
`), "3;1;quit;;;moves;m1;7;/quit")
	holds(t, out, "1) hit\n  2) quit", `"3" is not a move now`, "(you): hit", "(you): quit",
		"Press Enter for your only move: roll", "(you): roll", "Type a move", "m1  bid <1 to 9>", "(you): bid 7", "You left")
}

func TestMovesListsOnlyTheNumbersThatAreLegal(t *testing.T) {
	out, _ := play(t, match(t, `
game("Numbers", players = 1)
def main():
    for n in range(2):
        ask(players[0], "Go",
            action("bid", require(lambda amount: amount not in [1, 13, 15], "no", "Not that."), amount = number(1, 500)),
            action("aim", require(lambda x, y: x < 90 or y > 97, "no", "Too far."), x = number(1, 99), y = number(1, 99)))
    ask(players[0], "Last", action("bid", require(lambda amount: amount == 7, "no", "Seven."), amount = number(1, 9)))
`), "moves;m2;m3;16;")
	holds(t, out, "m1  bid <2 to 12>\n  m2  bid 14\n  m3  bid <16 to 500>\n  m4  aim <1 to 89> <1 to 99>\n  m5  aim <90 to 99> <98 to 99>\nType m1",
		"(you): bid 14", "(you): bid 16", "Press Enter for your only move: bid 7", "(you): bid 7")
}

func TestALongListOfMovesIsCutShortUnlessAllAreAskedFor(t *testing.T) {
	out, _ := play(t, match(t, "hearts"), "moves")
	holds(t, out, "m60 ", "!m61 ", "Type moves all")
	// There are 286 ways to pass 3 of 13 cards.
	out, _ = play(t, match(t, "hearts"), "Moves  all;m286")
	holds(t, out, "m286 ", "!m287 ", "!There are more", "!There may be more", "(you): give")
}

func TestASoloGameThatOnlyKeepsAScoreEndsWithIt(t *testing.T) {
	out, _ := play(t, match(t, `
game("Solo", players = 1)
player(score = 0)
def main():
    players[0].score = ask(players[0], "Take", action("take", n = number(1, 9))).n
`), "7")
	holds(t, out, "Final score: 7", "!win", "!lose")
}
