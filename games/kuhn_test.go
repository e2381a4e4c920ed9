package games_test

import (
	"math/big"
	"slices"
	"testing"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/gametest"
)

// A kuhnTurn is all that a player knows when they move: their card and the actions so far.
type kuhnTurn struct{ card, history string }

// A kuhnEnding is a complete history, with the first player's score.
type kuhnEnding struct {
	turns []kuhnTurn
	pays  []bool // whether each turn was a bet or a call
	score int64
}

// kuhnEndings walks the whole game tree, for each of the six deals.
func kuhnEndings(t *testing.T) (endings []kuhnEnding) {
	t.Helper()
	game := gametest.Game(t, "kuhn-poker")
	var walk func(s *engine.State, deal engine.Order, history string, path kuhnEnding)
	walk = func(s *engine.State, deal engine.Order, history string, path kuhnEnding) {
		if outcome, over := s.Outcome(); over {
			if path.score = outcome.Scores[0]; outcome.Fault != nil || outcome.Scores[1] != -path.score {
				t.Fatalf("%v ends with %+v", path.turns, outcome)
			}
			endings = append(endings, path)
			return
		}
		seat := s.Awaited().First()
		var moves []engine.Move
		s.Legal(seat, func(choice *engine.Choice) bool {
			moves = append(moves, s.Move(choice))
			return true
		})
		for _, move := range moves {
			next := s.Fork(deal)
			if err := next.Apply(move); err != nil {
				t.Fatal(err)
			}
			walk(next, deal, history+move.Action+" ", kuhnEnding{
				turns: append(slices.Clip(path.turns), kuhnTurn{game.Faces()[deal[seat]].Rank, history}),
				pays:  append(slices.Clip(path.pays), move.Action == "bet" || move.Action == "call"),
			})
		}
	}
	for _, deal := range []engine.Order{{0, 1}, {0, 2}, {1, 0}, {1, 2}, {2, 0}, {2, 1}} {
		walk(engine.Rehearse(game, deal), deal, "", kuhnEnding{})
	}
	return endings
}

// A kuhnStrategy gives the chance of a bet or call at each turn, in sixths. It is 0 if left out.
type kuhnStrategy map[kuhnTurn]int64

// kuhnEquilibrium is Kuhn's solution in which the first player bets a jack bluff times in six, up to 2.
func kuhnEquilibrium(bluff int64) kuhnStrategy {
	return kuhnStrategy{
		{"J", ""}: bluff, {"K", ""}: 3 * bluff, {"Q", "check bet "}: bluff + 2, {"K", "check bet "}: 6,
		{"J", "check "}: 2, {"K", "check "}: 6, {"Q", "bet "}: 2, {"K", "bet "}: 6,
	}
}

// value returns the first player's expected score.
func (strategy kuhnStrategy) value(endings []kuhnEnding) *big.Rat {
	sum := new(big.Rat)
	for _, ending := range endings {
		term := big.NewRat(ending.score, 6)
		for i, turn := range ending.turns {
			sixths := strategy[turn]
			if !ending.pays[i] {
				sixths = 6 - sixths
			}
			term.Mul(term, big.NewRat(sixths, 6))
		}
		sum.Add(sum, term)
	}
	return sum
}

func TestKuhnPokerHas30EndingsAnd12Decisions(t *testing.T) {
	endings, turns := kuhnEndings(t), map[kuhnTurn]bool{}
	for _, ending := range endings {
		for _, turn := range ending.turns {
			turns[turn] = true
		}
	}
	if len(endings) != 30 || len(turns) != 12 {
		t.Errorf("there are %d endings and %d decisions", len(endings), len(turns))
	}
}

func TestKuhnPokerCostsTheFirstPlayerAnEighteenth(t *testing.T) {
	endings, want := kuhnEndings(t), big.NewRat(-1, 18)
	for bluff := range int64(3) {
		if got := kuhnEquilibrium(bluff).value(endings); got.Cmp(want) != 0 {
			t.Errorf("bluffing %d in 6, the value is %v", bluff, got)
		}
		// It is an equilibrium of these rules only if none of a player's 64 pure strategies does better.
		for seat, histories := range [][2]string{{"", "check bet "}, {"check ", "bet "}} {
			for pure := range int64(64) {
				strategy := kuhnEquilibrium(bluff)
				for i := range 6 {
					strategy[kuhnTurn{"JQK"[i/2 : i/2+1], histories[i%2]}] = 6 * (pure >> i & 1)
				}
				if got := strategy.value(endings); got.Cmp(want) == 1-2*seat {
					t.Errorf("seat %d moves the value to %v with %v", seat, got, strategy)
				}
			}
		}
	}
}
