package scenario

import (
	"cmp"
	"context"
	"fmt"

	"github.com/baize-games/baize/engine"
)

// Follow makes as many of a scenario's moves as the game allows, or until ctx ends, and
// returns the match. Unlike Run, it goes on past a check that does not hold. The error
// says where the game first departs from the scenario; the match is nil only if it
// could not be dealt.
func (sc *Scenario) Follow(ctx context.Context, g *engine.Game) (*engine.State, error) {
	fate, err := sc.fate(g)
	if err != nil {
		return nil, err
	}
	s := engine.Rehearse(g, fate)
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
