package match

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/rules"
)

// recentSteps is enough for a view to show a whole round at the largest table.
const recentSteps = rules.MaxSeats

// A View is a match as one viewer may know it. Whatever it tells of cards and
// values comes from the engine's view and history for that viewer.
type View struct {
	Record
	Viewer    engine.Seat
	Version   int
	Now       int64 // the time by the clock that deadlines follow
	Zones     []engine.ZoneView
	Variables []engine.Variable
	Boards    []engine.Board
	Prompts   []Prompt      // the open ones, in seat order
	Recent    []Step        // the latest last
	Faces     []engine.Face // that values name
	Assets    json.RawMessage
	TakeBack  TakeBack
}

// A Prompt is an open question. Its Seconds take the room's limit into account.
type Prompt struct {
	engine.Prompt
	ID         string
	DeadlineAt int64 // 0 if there is no limit
	New        bool  // the latest step opened it
}

func (p Prompt) first(fits func(engine.Action) bool) *engine.Action {
	if i := slices.IndexFunc(p.Actions, fits); i >= 0 {
		return &p.Actions[i]
	}
	return nil
}

func (p Prompt) named(name string) *engine.Action {
	if exact := p.first(func(a engine.Action) bool { return a.Name == name }); exact != nil {
		return exact
	}
	return p.first(func(a engine.Action) bool { return strings.EqualFold(a.Name, name) })
}

// Skip returns the action that a skip stands for: the one that asks nothing of
// the player, if there is exactly one.
func (p Prompt) Skip() *engine.Action {
	bare := slices.DeleteFunc(slices.Clone(p.Actions), func(a engine.Action) bool {
		return a.Parameters != nil || a.Pick != nil && a.Pick.Least > 0
	})
	if len(bare) != 1 {
		return nil
	}
	return &bare[0]
}

// Chooser returns the action that a choice stands for: the first that asks for
// one value and nothing else.
func (p Prompt) Chooser() *engine.Action {
	return p.first(func(a engine.Action) bool { return a.Pick == nil && len(a.Parameters) == 1 })
}

// Watch shows a player, or [Anyone], their view with the match locked, so that whatever
// show sends them is in order with what OnChange does.
func (s *Service) Watch(ctx context.Context, id, userID string, show func(View)) error {
	return s.withViewer(ctx, id, userID, func(m *match, seat engine.Seat) error { return s.show(m, seat, show) })
}

// Spectate is Watch for the public view. Its caller decides who may have that.
func (s *Service) Spectate(ctx context.Context, id string, show func(View)) error {
	return s.Watch(ctx, id, Anyone, show)
}

func (s *Service) show(m *match, seat engine.Seat, show func(View)) error {
	view, err := s.view(m, seat)
	if err == nil {
		show(view)
	}
	return err
}

// Translation gives a player, or [Anyone], the texts of a match's game in a language,
// by their originals. Do not change it.
func (s *Service) Translation(ctx context.Context, id, userID, language string) (texts map[string]string, err error) {
	err = s.withViewer(ctx, id, userID, func(m *match, _ engine.Seat) error {
		if m.state != nil {
			texts = m.game.Engine.Translation(language)
		}
		return nil
	})
	return texts, err
}

func (s *Service) view(m *match, viewer engine.Seat) (View, error) {
	view := m.view(viewer)
	view.Now, view.TakeBack = s.timeAt(m, view.Prompts), m.takeBack(viewer)
	switch {
	case m.state != nil:
		m.follow(viewer)
	case !m.Over():
		return view, errBroken
	}
	return view, nil
}

// timeAt returns the time to show with some prompts, and gives them their deadlines.
func (s *Service) timeAt(m *match, prompts []Prompt) int64 {
	for i := range prompts {
		if deadline := m.open[prompts[i].Seat].deadline; deadline != never {
			prompts[i].DeadlineAt = s.clock.wall(s.graced(deadline))
		}
	}
	next, _ := m.nextDeadline() // which may be about to fire, and must not show as past
	return s.clock.wall(min(s.clock.now(), s.graced(next)))
}

// view is as much of a View as needs no clock.
func (m *match) view(viewer engine.Seat) View {
	view := View{Record: m.Record, Viewer: viewer, Version: m.version(), Assets: m.game.Assets}
	if view.Seats = slices.Clone(m.Seats); m.state == nil {
		return view
	}
	seen := m.state.View(viewer)
	view.Zones, view.Variables, view.Boards, view.Faces = seen.Zones, seen.Variables, seen.Boards, m.game.Engine.Faces()
	view.Recent = make([]Step, 0, min(len(m.lines), recentSteps))
	for n := max(len(m.lines)-recentSteps, 0); n < len(m.lines); n++ {
		view.Recent = append(view.Recent, m.step(viewer, n))
	}
	view.Prompts = m.appendPrompts(nil, viewer)
	return view
}

func (m *match) appendPrompts(open []Prompt, viewer engine.Seat) []Prompt {
	for seat := range m.state.Awaited().All() {
		// With no opening, the match was ended from outside its rules.
		if o := &m.open[seat]; o.id != "" {
			p := m.state.Prompt(viewer, seat)
			p.Seconds = o.seconds
			open = append(open, Prompt{Prompt: p, ID: o.id, New: o.line == len(m.lines)-1})
		}
	}
	return open
}
