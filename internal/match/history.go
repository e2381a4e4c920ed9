package match

import (
	"context"
	"slices"

	"github.com/baize-games/baize/engine"
)

// Rules can move a million cards in one step, so what is shown at once is bounded
// by weight: the number of events, zones, cards, cells and values in it.
const (
	maxStepWeight = 4096 // over twice that of shuffling and dealing the largest deck
	maxPageWeight = 50_000
)

// A Step is a move and what followed it, or the set-up.
type Step struct {
	engine.Step
	MadeAt           int64
	TimedOut         bool // the server made the move
	ByBot            bool
	PromptTakesCards bool

	weight int
}

func (m *match) step(viewer engine.Seat, n int) Step {
	step, weight := m.state.Step(viewer, n), 0
	for i, event := range step.Events {
		if weight += 1 + len(event.Cards) + weigh(event.Fields...); weight > maxStepWeight {
			step.Events = step.Events[:i]
			break
		}
	}
	l := m.lines[n]
	return Step{step, l.madeAt, l.timedOut, l.byBot, l.takesCards, weight}
}

func weigh(values ...engine.Value) (weight int) {
	for _, v := range values {
		weight += 1 + len(v.Items)
	}
	return weight
}

// A History is a stretch of a match as one player saw it.
type History struct {
	Seats []Seat
	Faces []engine.Face // that values name
	Steps []Step
}

// History returns up to limit steps from a number on, as a player or [Anyone] saw
// them. It returns fewer if they are large.
func (s *Service) History(ctx context.Context, id, userID string, from, limit int) (h History, err error) {
	err = s.withViewer(ctx, id, userID, func(m *match, seat engine.Seat) error {
		if m.state == nil {
			return errBroken
		}
		h.Seats, h.Faces = slices.Clone(m.Seats), m.game.Engine.Faces()
		for n, weight := from, 0; n < len(m.lines) && len(h.Steps) < limit && weight < maxPageWeight; n++ {
			step := m.step(seat, n)
			h.Steps, weight = append(h.Steps, step), weight+1+step.weight
		}
		return nil
	})
	return h, err
}
