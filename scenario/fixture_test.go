package scenario_test

import (
	"testing"

	"github.com/baize-games/baize/internal/gametest"
	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/scenario"
)

// sampler has something for every key of a scenario to say.
const sampler = `
game("Sampler", players = (2, 4), teams = 2)

BONUS = option("Bonus", [0, 10])
LOUD = option("Loud", [False, True])
Suit = enum("clubs", "hearts")
Rank = enum("2", "3", "4", "Q")
deck = zone(cards(suit = Suit, rank = Rank), seen_by = NOBODY)
table = zone(seen_by = EVERYONE)
board = grid(2, 2, owner = None)
player(hand = zone(seen_by = OWNER), score = 0)
team(level = 2)
trump = None
rolls = []
loud = LOUD
last = None
Play = combos(combo("solo"), combo("pair", alike = 2), combo("twins", alike = 2))

def turn(p):
    a = ask(p, "Go",
        action("play", cards = pick(p.hand, forming = Play, beating = last)),
        action("drop", card = pick([c for c in p.hand if c.suit == "clubs"])),
        action("bid", require(lambda amount: amount != 4, "unlucky", "Not four."), amount = number(1, 5)),
        action("mark", square = one_of(board), owner = one_of(players)),
        action("name", suit = one_of(Suit)),
        action("roll"), action("redeal"), action("crash"), action("stop"))
    if a.action == "play":
        move(a.cards, table)
        last = a.combo
    elif a.action == "bid":
        p.score += a.amount + BONUS
        announce("bid", "A bid")
        announce("gasp", "A gasp")
    elif a.action == "mark":
        a.square.owner = a.owner
    elif a.action == "name":
        trump = a.suit
    elif a.action == "roll":
        rolls.append(roll(6))
    elif a.action == "redeal":
        for q in players:
            move(q.hand, deck)
        shuffle(deck)
        deal(deck, 2)
    elif a.action == "crash":
        fail("the sky fell")
    elif a.action == "stop":
        end()

def main():
    shuffle(deck)
    deal(deck, 2)
    for p in players * 3:
        turn(p)
`

// run reads one scenario, and plays it in its own setup.
func run(t *testing.T, d *rules.Design, text string) error {
	t.Helper()
	scenarios, err := scenario.Read([]byte(text))
	if err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return scenarios[0].Run(gametest.Compile(t, d, scenarios[0].Setup()))
}
