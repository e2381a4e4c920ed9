package games_test

import (
	"maps"
	"testing"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/gametest"
)

func TestTicTacToeHas255168Games(t *testing.T) {
	byWinners := map[engine.Seats]int{}
	var explore func(s *engine.State)
	explore = func(s *engine.State) {
		if outcome, over := s.Outcome(); over {
			if outcome.Fault != nil {
				t.Fatal(outcome.Fault)
			}
			byWinners[outcome.Winners]++
			return
		}
		s.Fork(nil).Legal(s.Awaited().First(), func(choice *engine.Choice) bool {
			next := s.Fork(nil)
			next.Play(choice)
			explore(next)
			return true
		})
	}
	explore(engine.Playout(gametest.Game(t, "tic-tac-toe"), nil))

	const draw, x, o = 0, 1 << 0, 1 << 1
	total := byWinners[draw] + byWinners[x] + byWinners[o]
	if want := (map[engine.Seats]int{x: 131_184, o: 77_904, draw: 46_080}); total != 255_168 || !maps.Equal(byWinners, want) {
		t.Errorf("there are %d games, by winners %v", total, byWinners)
	}
}
