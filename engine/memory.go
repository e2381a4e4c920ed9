package engine

import (
	"context"
	"errors"
	"slices"
)

// A Memory is what one seat has noticed of a match, and all that a bot gets. It gives
// whole states that look the same to the seat, and owe nothing to what is hidden from
// it. Where two cards have one face, such a state may have the other.
type Memory struct {
	seat   Seat
	scenes []scene
	// again follows the real match. Only Update touches it, to see what the seat did.
	again  *State
	chance logged

	world  *world
	sample *State
	work   int64 // of worlds that were given up
}

// NewMemory returns the memory of a seat that has noticed nothing yet.
func NewMemory(seat Seat) *Memory { return &Memory{seat: seat} }

// Seat returns whose memory it is.
func (m *Memory) Seat() Seat { return m.seat }

// Update notices the steps that are new. Every call must be given the same match,
// which must keep a history and not have been aborted. It is quick, and nothing else
// of the memory reads the match.
func (m *Memory) Update(s *State) {
	h := s.history
	for n := len(m.scenes); n < len(h.steps); n++ {
		var sc scene
		start, end := h.steps[n].start, h.endOf(n)
		m.chance = logged{shuffles: h.shuffles[start.shuffles:end.shuffles], rolls: h.rolls[start.rolls:end.rolls]}
		if n == 0 {
			m.again = begin(s.game, &m.chance, newHistory(s.game, Secret{}))
		} else {
			m.again.history.restart()
			m.again.Play(new(h.choiceOf(&h.steps[n], nil)))
			s.recallMove(m.seat, n, &sc)
		}
		events := m.again.history.events
		sc.shuffles = slices.ContainsFunc(events, func(e event) bool { return e.kind == shuffled })
		sc.take(m.again, m.seat, events)
		for _, sight := range sc.sightings {
			s.game.toFaces(sight.cards)
		}
		m.scenes = append(m.scenes, sc)
	}
}

// ErrNoWorld is returned if what a seat has seen depends on hidden things in a way
// that a bounded search cannot work out.
var ErrNoWorld = errors.New("no state was found that fits what the seat has seen")

// mostSearches is how often a search that gives up is begun afresh.
const mostSearches = 12

// Sample returns a playout that fits the memory, whose chance is random. It is the
// caller's until the next call. Each sample is found by changing the one before, so a
// few of them in a row are more alike than independent ones would be.
//
// If ctx ends before one is found, Sample returns its error, and the next call goes on
// with the search.
func (m *Memory) Sample(ctx context.Context, random *Random) (*State, error) {
	if m.again == nil {
		return nil, errors.New("the memory has not been updated")
	}
	for range mostSearches {
		fresh := m.world == nil
		if fresh {
			m.world = newWorld(m.again.game, m.seat)
		}
		w := m.world
		if w.scenes, w.random = m.scenes, random; !w.search(ctx) {
			if ctx.Err() != nil {
				return nil, ctx.Err()
			}
			m.work, m.world = m.work+w.state.work, nil
			continue
		}
		if !fresh {
			w.wander()
		}
		if m.sample == nil {
			m.sample = w.state.Fork(nil)
		}
		now := &w.checkpoints[len(w.checkpoints)-1]
		copy(m.sample.regs, now.regs)
		m.sample.progress, m.sample.chance = now.progress, random
		return m.sample, nil
	}
	return nil, ErrNoWorld
}

// Resample returns the first sample of a seat's [Memory] of the match so far.
func (s *State) Resample(seat Seat, random *Random) (*State, error) {
	if s.history == nil || s.over {
		return nil, errors.New("only a match that keeps a history, and is not over, can be resampled")
	}
	m := NewMemory(seat)
	m.Update(s)
	return m.Sample(context.Background(), random)
}
