package scenario

import (
	"cmp"
	"context"
	"fmt"

	"github.com/baize-games/baize/engine"
)

// Follow makes as many of a scenario's moves as the game allows, and returns the match.
// Unlike Run, it goes on past a check that does not hold. The error says where the game
// first departs from the scenario. The match is nil if it could not be dealt, and is of
// no use if ctx has ended.
func (sc *Scenario) Follow(ctx context.Context, g *engine.Game) (*engine.State, error) {
	for _, deal := range append([]Deal{sc.Deal}, sc.Later...) {
		if _, err := deal.order(g, nil); err != nil || ctx.Err() != nil {
			return nil, cmp.Or(err, ctx.Err())
		}
	}
	fate := &fate{game: g, scenario: sc}
	s := engine.Rehearse(g, hurried{fate, ctx.Err})
	var first error
	if err := cmp.Or(fate.err, sc.unexpected(s, 0), sc.Start.check(s.View(engine.Referee))); err != nil {
		first = fmt.Errorf("at the start: %w", err)
	}
	for i := 0; i < len(sc.Steps) && ctx.Err() == nil; i++ {
		step, before := &sc.Steps[i], s.Moves()
		err := step.run(g, s)
		if err := cmp.Or(fate.err, sc.unexpected(s, i+1), err); err != nil && first == nil {
			first = fmt.Errorf("step %d: %w", i+1, err)
		}
		if moved := s.Moves() > before; moved == step.refused() {
			return s, first
		}
	}
	return s, cmp.Or(first, ctx.Err(), sc.checkOutcome(g, s))
}

// hurried is a fate that stops shuffling once it is too late, as a deal is slow to look up
// and one move can shuffle thousands of times.
type hurried struct {
	*fate
	late func() error
}

func (h hurried) Shuffle(nth int, cards []engine.Card) {
	if h.late() == nil {
		h.fate.Shuffle(nth, cards)
	}
}
