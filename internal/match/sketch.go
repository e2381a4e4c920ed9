package match

import (
	"slices"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/catalog"
)

// A Sketch lets a state that its caller made be seen and played as a match is. It has no
// id, clock or log, and no [Service] knows of it.
type Sketch struct{ m *match }

// NewSketch seats players at a state, which must keep a history.
func NewSketch(game *engine.Game, state *engine.State, seats []Seat) Sketch {
	m := newMatch()
	m.game, m.state, m.Seats, m.Options = catalog.Playable{Engine: game}, state, seats, map[string]string{}
	for _, option := range game.Options() {
		m.Options[option.Name] = option.Chosen
	}
	for i := 0; i < len(seats) && game.Teams() > 0; i++ {
		seats[i].Team = i%game.Teams() + 1
	}
	m.lines = make([]line, state.Moves()+1)
	m.openPrompts(0)
	m.settle()
	return Sketch{m}
}

// View returns what a seat, or the referee, sees.
func (s Sketch) View(viewer engine.Seat) View { return s.m.view(viewer) }

// Latest returns up to so many of the last steps, the latest last. It returns fewer if
// they are large.
func (s Sketch) Latest(viewer engine.Seat, limit int) (steps []Step) {
	for n, weight := len(s.m.lines)-1, 0; n >= 0 && len(steps) < limit && weight < maxPageWeight; n-- {
		step := s.m.step(viewer, n)
		steps, weight = append(steps, step), weight+step.weight
	}
	slices.Reverse(steps)
	return steps
}

// Hints is [Service.Hints] for whatever prompt a seat has open.
func (s Sketch) Hints(seat engine.Seat) (hints []Command, complete bool, err error) {
	if !s.m.state.Awaited().Has(seat) {
		return nil, false, errTurn
	}
	hints, complete = s.m.hints(seat)
	return hints, complete, nil
}

// Resolve puts a seat's answer to its open prompt in the design's terms.
func (s Sketch) Resolve(seat engine.Seat, cmd Command) (engine.Move, error) {
	if !s.m.state.Awaited().Has(seat) {
		return engine.Move{}, errTurn
	}
	return s.m.resolve(seat, cmd)
}
