package match

import (
	"context"
	"slices"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/catalog"
	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/scenario"
)

// maxExported bounds the cards and dice in a scenario, to a file of a few megabytes.
const maxExported = 200_000

// A Frame is a finished match after one step, as one viewer saw it.
type Frame struct {
	Step      Step
	Zones     []engine.ZoneView
	Variables []engine.Variable
	Boards    []engine.Board
	Prompts   []Prompt // with no deadlines
}

func (f *Frame) weight() int {
	weight := f.Step.weight
	for _, zone := range f.Zones {
		weight += 1 + zone.Count
	}
	for _, v := range f.Variables {
		weight += weigh(v.Value)
	}
	for _, board := range f.Boards {
		for _, cell := range board.Cells {
			weight += 1 + weigh(cell.Values...)
		}
	}
	for _, prompt := range f.Prompts {
		for _, action := range prompt.Actions {
			if action.Pick != nil {
				weight += len(action.Pick.From)
			}
			for _, parameter := range action.Parameters {
				weight += len(parameter.Options)
			}
		}
	}
	return weight
}

// A Replay is a stretch of a finished match.
type Replay struct {
	Record
	Frames []Frame
	Game   catalog.Playable
	Length int // of the whole match, in frames
}

// rerun plays the first lines of a finished match again for one of its players, with the
// match unlocked. It returns a copy of the match, whose state visit is shown after each.
func (s *Service) rerun(ctx context.Context, id, userID string, lines int, visit func(*match)) (*match, error) {
	var entries []engine.Entry
	again := new(match)
	err := s.withSeat(ctx, id, userID, func(m *match, _ engine.Seat) error {
		switch {
		case !m.Over():
			return refusal.New(refusal.Conflict, "match_running", "A match can be replayed once it is over.")
		case m.state == nil:
			return refusal.New(refusal.Conflict, errBroken.Reason, "The server cannot load this match.")
		}
		again.Record, again.secret, again.game, again.lines = m.Record, m.secret, m.game, m.lines // which no longer change
		again.Seats, entries = slices.Clone(m.Seats), m.entries(min(lines, len(m.lines)))
		return nil
	})
	if err != nil {
		return nil, err
	}
	_, err = engine.Replay(again.game.Engine, again.secret, entries, func(state *engine.State) {
		again.state = state
		visit(again)
	})
	return again, err
}

// Replay returns up to limit frames of a finished match to one of its players, as any
// seat, a spectator or the referee saw them. It returns fewer if they are large.
func (s *Service) Replay(ctx context.Context, id, userID string, viewer engine.Seat, from, limit int) (Replay, error) {
	var frames []Frame
	weight := 0
	m, err := s.rerun(ctx, id, userID, min(from, engine.MaxMoves+1)+limit, func(m *match) {
		if m.state.Moves() >= from && weight < maxPageWeight && int(viewer) < len(m.Seats) {
			frames = append(frames, m.frame(viewer))
			weight += frames[len(frames)-1].weight()
		}
	})
	switch {
	case err != nil:
		return Replay{}, err
	case int(viewer) >= len(m.Seats):
		return Replay{}, refusal.New(refusal.Malformed, "unknown_seat", "This match has no seat %d; seats count from 0.", viewer)
	}
	return Replay{m.Record, frames, m.game, len(m.lines)}, nil
}

func (m *match) frame(viewer engine.Seat) Frame {
	seen := m.state.View(viewer)
	frame := Frame{Step: m.step(viewer, seen.Moves), Zones: seen.Zones, Variables: seen.Variables, Boards: seen.Boards}
	for _, p := range seen.Prompts {
		p.Seconds = timeLimit(p.Seconds, m.RoundSeconds)
		frame.Prompts = append(frame.Prompts, Prompt{Prompt: p, ID: m.promptID(p.ID)})
	}
	return frame
}

// Export writes down a finished match for one of its players, as a scenario that its rules pass.
func (s *Service) Export(ctx context.Context, id, userID string) (Record, scenario.Scenario, error) {
	size := 0
	m, err := s.rerun(ctx, id, userID, engine.MaxMoves+1, func(m *match) {
		entry := m.state.Entry(m.state.Moves())
		if size += len(entry.Rolls) + len(slices.Concat(entry.Shuffles...)); entry.Move != nil {
			size += len(entry.Move.Cards)
		}
	})
	switch {
	case err != nil:
		return Record{}, scenario.Scenario{}, err
	case size > maxExported:
		return Record{}, scenario.Scenario{}, refusal.New(refusal.TooLarge, "too_large", "This match is too long to export.")
	}
	written := scenario.Record(m.game.Engine, m.state)
	written.Rule = m.GameName
	return m.Record, written, nil
}
