package games_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/gametest"
	"github.com/baize-games/baize/playtest"
	"github.com/baize-games/baize/rules"
)

func TestOneMoreGustSeatsAreEven(t *testing.T) {
	for players := 2; players <= 5; players++ {
		game := gametest.GameFor(t, "one-more-gust", rules.Setup{Players: players})
		report := playtest.Count(t.Context(), game, playtest.Plan{Games: 1000, Threads: 1, Seed: 1})
		fair := (1 - float64(report.Draws)/float64(report.Games)) / float64(players)
		for seat, result := range report.Seats {
			// That is three standard errors or more.
			if report.Faults > 0 || math.Abs(result.WinRate-fair) > 0.05 {
				t.Errorf("seat %d of %d wins %.3f, against %.3f, with %d faults", seat, players, result.WinRate, fair, report.Faults)
			}
		}
	}
}

// gustLastPicks plays a single flight at random up to the very last pick, and
// returns what that player would score with each kind of card on offer.
func gustLastPicks(t *testing.T, game *engine.Game, seed uint64) map[string]int64 {
	t.Helper()
	random := engine.NewRandom(seed, 0)
	s := engine.Playout(game, random)
	for range 6*game.Players() - 1 {
		choice, fault := s.Choose(s.Awaited().First(), random)
		if fault != nil {
			t.Fatal(fault)
		}
		s.Play(choice)
	}
	seat, scores := s.Awaited().First(), map[string]int64{}
	s.Legal(seat, func(choice *engine.Choice) bool {
		fork := s.Fork(random)
		fork.Play(choice)
		outcome, _ := fork.Outcome()
		scores[game.Faces()[choice.Cards[0]].Title] = outcome.Scores[seat]
		return true
	})
	return scores
}

func TestOneMoreGustEveryCardSometimesBeatsEveryOther(t *testing.T) {
	oneFlight := strings.Replace(gametest.Text("one-more-gust"), "FLIGHTS = 3", "FLIGHTS = 1", 1)
	game := gametest.GameFor(t, oneFlight, rules.Setup{Players: 3})
	beats := map[[2]string]bool{}
	for seed := range uint64(3000) {
		scores := gustLastPicks(t, game, seed)
		for a := range scores {
			for b := range scores {
				if scores[a] > scores[b] {
					beats[[2]string{a, b}] = true
				}
			}
		}
	}
	var kinds []string
	for _, face := range game.Faces() {
		kinds = append(kinds, face.Title)
	}
	kinds = slices.Compact(kinds)
	for _, a := range kinds {
		for _, b := range kinds {
			if a != b && !beats[[2]string{a, b}] {
				t.Errorf("%s never scores more than %s", a, b)
			}
		}
	}
}
