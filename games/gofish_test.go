package games_test

import (
	"slices"
	"testing"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/gametest"
	"github.com/baize-games/baize/rules"
)

func goFishEvent(step engine.Step, name string) bool {
	return slices.ContainsFunc(step.Events, func(e engine.Event) bool { return e.Name == name })
}

func TestGoFishShowsCatchesAndLuckyDrawsOnly(t *testing.T) {
	game := gametest.GameFor(t, "go-fish", rules.Setup{Players: 3})
	seen := map[string]int{}
	for seed := range uint64(10) {
		s := playRandomly(t, game, seed, func(*engine.State) {})
		for n := 1; n <= s.Moves(); n++ {
			step := s.Step(engine.Spectator, n)
			asked, shown := step.Values[1].Label, 0
			for _, event := range step.Events {
				if event.To.Name == "books" {
					continue
				}
				for _, card := range event.Cards {
					shown++
					if card.Rank != asked {
						t.Fatalf("seed %d, move %d: asking for %s showed %s", seed, n, asked, card.Face)
					}
				}
			}
			if want := goFishEvent(step, "catch") || goFishEvent(step, "lucky"); want != (shown > 0) {
				t.Fatalf("seed %d, move %d: %d cards were shown in %+v", seed, n, shown, step.Events)
			}
			for _, event := range step.Events {
				seen[event.Name]++
			}
		}
	}
	if seen["catch"] == 0 || seen["lucky"] == 0 || seen["fish"] == seen["lucky"] {
		t.Errorf("the matches did not have every outcome of a question: %v", seen)
	}
}

// Absent players repeat the same question, which only the stalemate rule can stop.
func TestGoFishEndsWhenEveryoneTimesOut(t *testing.T) {
	game := gametest.GameFor(t, "go-fish", rules.Setup{Players: 6})
	stalemates := 0
	for seed := range uint64(20) {
		s := engine.Rehearse(game, engine.NewRandom(seed, 0))
		misses := 0
		for s.Awaited() != 0 && misses < 30 {
			move, _ := s.Fallback(s.Awaited().First())
			if err := s.Apply(move); err != nil {
				t.Fatal(err)
			}
			if misses++; !goFishEvent(s.Step(engine.Spectator, s.Moves()), "miss") {
				misses = 0
			}
		}
		outcome, over := s.Outcome()
		stalemate := goFishEvent(s.Step(engine.Spectator, s.Moves()), "stalemate")
		if !over || outcome.Fault != nil || stalemate != (misses == 30) {
			t.Fatalf("seed %d, after %d misses: over %t, stalemate %t, fault %v", seed, misses, over, stalemate, outcome.Fault)
		}
		if stalemate {
			stalemates++
		}
	}
	if stalemates == 0 {
		t.Error("no match came to a stalemate")
	}
}
