package games_test

import (
	"fmt"
	"slices"
	"strconv"
	"testing"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/gametest"
	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/scenario"
)

// A blackjackHand holds the points of its cards, with 11 for an ace.
type blackjackHand struct {
	points []int
	bet    int64
}

func (h blackjackHand) total() (total int, soft bool) {
	aces := 0
	for _, points := range h.points {
		total += points
		aces += points / 11
	}
	for ; total > 21 && aces > 0; aces-- {
		total -= 10
	}
	return total, aces > 0
}

func (h blackjackHand) count() int {
	total, _ := h.total()
	return total
}

// A blackjackAudit works a round out again from its log.
type blackjackAudit struct {
	t     *testing.T
	faces []engine.Face
	shoe  []engine.Card
	moves []engine.Entry
}

func (a *blackjackAudit) draw(hand *blackjackHand) {
	rank := a.faces[a.shoe[0]].Rank
	points, err := strconv.Atoi(rank)
	if err != nil {
		points = map[string]int{"J": 10, "Q": 10, "K": 10, "A": 11}[rank]
	}
	hand.points, a.shoe = append(hand.points, points), a.shoe[1:]
}

// turn returns the hands that a seat ends with.
func (a *blackjackAudit) turn(seat int, dealt blackjackHand) []blackjackHand {
	hands := []blackjackHand{dealt}
	for i := 0; i < len(hands); i++ {
		for done := false; !done && hands[i].count() < 21; {
			if len(hands[i].points) == 1 {
				a.draw(&hands[i])
				done = hands[i].points[0] == 11
				continue
			}
			if len(a.moves) == 0 || int(a.moves[0].Move.Seat) != seat {
				a.t.Fatalf("seat %d was not asked about %v", seat, hands[i])
			}
			action := a.moves[0].Move.Action
			a.moves, done = a.moves[1:], action == "stand" || action == "double"
			switch action {
			case "hit":
				a.draw(&hands[i])
			case "double":
				a.draw(&hands[i])
				hands[i].bet *= 2
			case "split":
				hands = []blackjackHand{{[]int{dealt.points[0]}, dealt.bet}, {[]int{dealt.points[1]}, dealt.bet}}
			}
		}
	}
	return hands
}

// round returns what each seat wins. The dealer always draws out, since that cannot change a settled hand.
func (a *blackjackAudit) round(dealt []blackjackHand, hitsSoft17 bool) []int64 {
	for i := range 2 * len(dealt) {
		a.draw(&dealt[i%len(dealt)])
	}
	var dealer blackjackHand
	a.draw(&dealer)
	a.draw(&dealer)
	won, played := make([]int64, len(dealt)), make([][]blackjackHand, len(dealt))
	for seat, hand := range dealt {
		switch {
		case hand.count() == 21 && dealer.count() == 21:
		case dealer.count() == 21:
			won[seat] = -hand.bet
		case hand.count() == 21:
			won[seat] = hand.bet * 3 / 2
		default:
			played[seat] = a.turn(seat, hand)
		}
	}
	for total, soft := dealer.total(); total < 17 || total == 17 && soft && hitsSoft17; total, soft = dealer.total() {
		a.draw(&dealer)
	}
	for seat, hands := range played {
		for _, hand := range hands {
			switch {
			case hand.count() > 21 || hand.count() < dealer.count() && dealer.count() <= 21:
				won[seat] -= hand.bet
			case hand.count() != dealer.count():
				won[seat] += hand.bet
			}
		}
	}
	return won
}

func TestBlackjackPaysWhatAnAuditSays(t *testing.T) {
	t.Parallel()
	actions := map[string]int{}
	for _, players := range []int{1, 7} {
		for soft, hitsSoft17 := range map[string]bool{"False": false, "True": true} {
			options := map[string]string{"ROUNDS": "1", "DECKS": "2", "HITS_SOFT_17": soft}
			game := gametest.GameFor(t, "blackjack", rules.Setup{Players: players, Options: options})
			for seed := range uint64(256) {
				s := playRandomly(t, game, seed, func(*engine.State) {})
				log, dealt := s.Log(), make([]blackjackHand, players)
				for _, entry := range log[1:] {
					dealt[entry.Move.Seat].bet += entry.Move.Values["amount"]
					actions[entry.Move.Action]++
				}
				audit := blackjackAudit{t, game.Faces(), log[players].Shuffles[0], log[players+1:]}
				want := audit.round(dealt, hitsSoft17)
				if outcome, _ := s.Outcome(); !slices.Equal(outcome.Scores[:players], want) || len(audit.moves) > 0 {
					t.Fatalf("%v, seed %d: the scores are %v, want %v, with %d moves too many",
						options, seed, outcome.Scores[:players], want, len(audit.moves))
				}
			}
		}
	}
	if actions["split"] < 100 || actions["double"] < 100 {
		t.Errorf("too few splits or doubles came up: %v", actions)
	}
}

func TestBlackjackPeekTellsNothingMoreOfTheHoleCard(t *testing.T) {
	game := gametest.GameFor(t, "blackjack", rules.Setup{Options: map[string]string{"DECKS": "1"}})
	const ace, five, six, seven, nine = 0, 4, 5, 6, 8
	seen := func(hole engine.Card) string {
		s := engine.Rehearse(game, engine.Order{five, six, ace, hole})
		if err := s.Apply(engine.Move{Action: "bet", Values: map[string]int64{"amount": 10}}); err != nil {
			t.Fatal(err)
		}
		return fmt.Sprint(s.View(0), s.Step(0, 1))
	}
	if a, b := seen(seven), seen(nine); a != b {
		t.Errorf("the player can tell two hole cards apart:\n%s\n%s", a, b)
	}
}

func TestBlackjackRefillsAShoeThatRunsOutInARound(t *testing.T) {
	const shortShoe = `
def main():
    shuffle(shoe)
    take_bets()
    deal(shoe, 2)
    move(shoe[1:], discard)
    take_turn(players[0])
`
	scenarios, err := scenario.Read([]byte(`{"options": {"DECKS": 1}, "deck": ["2", "3", "4"], "later": [{"deck": ["9"]}],
		"steps": [
			{"seat": 0, "value": 10},
			{"seat": 0, "action": "hit", "table": {"shoe": 0, "discard": 49}},
			{"seat": 0, "action": "hit", "table": {"shoe": 48, "discard": 0, "players[0].hand": ["2", "3", "4", "9"]}}]}`))
	if err != nil {
		t.Fatal(err)
	}
	if err := scenarios[0].Run(gametest.GameFor(t, withMain("blackjack", shortShoe), scenarios[0].Setup())); err != nil {
		t.Error(err)
	}
}
