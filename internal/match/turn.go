package match

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"time"

	"github.com/baize-games/baize/engine"
)

const (
	// A bot thinks for mostThought at most. While others wait for the pool they all
	// share that, down to leastThought each.
	mostThought  = 2 * time.Second
	leastThought = 20 * time.Millisecond
	// lastWord is how long a bot that has been told to stop thinking is waited for.
	lastWord = 100 * time.Millisecond
	// headStart is the least that a bot adds to its pause in a race with a person.
	// It adds up to as much again, so that nobody can count on the moment.
	headStart = 1500 * time.Millisecond
	// botsDue is how soon a match that waits for a bot comes up with the deadlines.
	// That is what sets its bots going again after a restart or a failed commit.
	botsDue uptime = 2000
	// patience is how many moves in a row bots search for, with none by a person.
	// Searching can draw a match out for ever, while random play is known to end it.
	patience = 1000
)

// A turn is a bot's work on one prompt. A match has one at a time, and so one
// place in the pool's line however many bots it seats.
type turn struct {
	seat    engine.Seat
	prompt  string
	era     era
	racing  bool          // against a person
	level   Level         // empty to play at random
	moveAt  time.Time     // or as soon after as it can
	stopAt  time.Time     // when it stops thinking, or waiting to
	thought time.Duration // its share of the time until then
	cancel  context.CancelFunc
}

// awaited returns the seats with an open prompt, by who is to answer.
func (m *match) awaited() (bots, people []engine.Seat) {
	for i, seat := range m.Seats {
		switch {
		case m.open[i].id == "":
		case seat.ByBot():
			bots = append(bots, engine.Seat(i))
		default:
			people = append(people, engine.Seat(i))
		}
	}
	return bots, people
}

// racing reports whether a seat's answer could take a prompt away from a person.
func (m *match) racing(seat engine.Seat) bool {
	_, people := m.awaited()
	return m.open[seat].race && people != nil
}

// wants reports whether a turn is the match's own, and still has its purpose.
func (m *match) wants(t *turn) bool {
	return m.turn == t && m.open[t.seat].id == t.prompt && m.Seats[t.seat].ByBot() && m.racing(t.seat) == t.racing
}

// endTurn stops the turn that is under way, if there is one.
func (m *match) endTurn() {
	if m.turn != nil {
		m.turn.cancel()
		m.turn = nil
	}
}

// attend sets a bot going if one is awaited, and stops one that no longer is.
func (s *Service) attend(m *match) {
	if m.turn != nil && m.wants(m.turn) {
		return
	}
	m.endTurn()
	bots, _ := m.awaited()
	if bots == nil || !s.custody.owns(m) {
		return
	}
	t := s.plan(m, bots)
	ctx, cancel := context.WithCancel(s.crew.ctx)
	m.turn, t.cancel = t, cancel
	s.crew.start(func() {
		if err := s.take(ctx, m.ID, t); err != nil && !passing(err) {
			s.log.Error("cannot move for a bot", "match", m.ID, "err", err)
		}
	})
}

// plan picks one of the awaited bots, at random so that none has the edge in a
// race, and times its turn so that all of them meet their deadlines.
func (s *Service) plan(m *match, bots []engine.Seat) *turn {
	seat := bots[rand.IntN(len(bots))]
	t := &turn{seat: seat, prompt: m.open[seat].id, era: m.era, racing: m.racing(seat), thought: mostThought}
	t.stopAt = time.Now().Add(s.crew.Wait)
	if m.unattended < patience {
		t.level = cmp.Or(m.Seats[seat].Bot, standInLevel)
	}
	pause := s.crew.Pause
	if t.racing {
		pause += headStart + rand.N(headStart)
	}
	t.moveAt = s.clock.time(m.open[seat].since).Add(pause)

	first := m.open[slices.MinFunc(bots, func(x, y engine.Seat) int { return cmp.Compare(m.open[x].deadline, m.open[y].deadline) })]
	if first.deadline != never {
		spare := min(time.Duration(first.seconds)*time.Second/3, time.Second) // for the commits
		last := s.clock.time(first.deadline).Add(-spare)
		t.thought = min(t.thought, time.Until(last)/time.Duration(len(bots)))
		t.moveAt, t.stopAt = earlier(t.moveAt, last), earlier(t.stopAt, last)
	}
	return t
}

func earlier(x, y time.Time) time.Time { return slices.MinFunc([]time.Time{x, y}, time.Time.Compare) }

// take carries a turn out: it thinks, sits out the rest of its pause, and moves.
func (s *Service) take(ctx context.Context, id string, t *turn) error {
	idea := inTime(ctx, t.stopAt, func(ctx context.Context) *engine.Move { return s.think(ctx, id, t) })
	select {
	case <-ctx.Done():
	case <-time.After(time.Until(t.moveAt)):
	}
	if ctx.Err() != nil { // even if the pause is over, as the thinking was cut short
		return nil
	}
	// From here the turn's own move must not cancel it.
	ctx = context.WithoutCancel(ctx)
	return s.with(ctx, id, func(sl *slot) error {
		m := sl.match
		if !m.wants(t) {
			return nil
		}
		m.endTurn()
		if move, found := m.realize(t.seat, idea); found {
			return s.play(ctx, m, move, line{byBot: true})
		}
		return s.giveUp(ctx, m, "No legal move could be found for %s.", t.seat)
	})
}

// inTime returns what think does, or nil if that does not stop when it is told to.
// Slow rules can keep a search going for long. It is then left to run out in its
// slot of the pool, and neither its match nor a stopping server waits for it.
func inTime(ctx context.Context, stopAt time.Time, think func(context.Context) *engine.Move) *engine.Move {
	ctx, cancel := context.WithDeadline(ctx, stopAt)
	defer cancel()
	ideas := make(chan *engine.Move, 1)
	go func() {
		ideas <- think(ctx)
		cancel()
	}()
	<-ctx.Done()
	select {
	case idea := <-ideas:
		return idea
	case <-time.After(lastWord):
		return nil
	}
}

func newRandom() *engine.Random { return engine.NewRandom(rand.Uint64(), rand.Uint64()) }

// think returns the move that a bot would like to make, or nil if there is no time
// to find one or no way to. It locks the match only to let the bot catch up.
func (s *Service) think(ctx context.Context, id string, t *turn) (idea *engine.Move) {
	if t.level == "" {
		return nil
	}
	defer func() {
		if p := recover(); p != nil {
			s.log.Error("a bot cannot think", "match", id, "err", fmt.Errorf("panic: %v\n%s", p, debug.Stack()))
		}
	}()
	thinkers := s.crew.Pool
	// Whatever stops the thinking, the bot is left to move at random.
	_ = thinkers.Do(ctx, id, func() error {
		mind := s.crew.take(id, t.seat, t.era, t.level)
		if err := s.catchUp(mind, t); err != nil {
			return err
		}
		share := mostThought * time.Duration(thinkers.Size()) / time.Duration(thinkers.Load())
		ctx, cancel := context.WithTimeout(ctx, min(max(share, leastThought), t.thought))
		defer cancel()
		move, err := mind.Think(ctx, newRandom())
		if s.crew.keep(mind); err == nil {
			idea = &move
		}
		return err
	})
	return idea
}

var errUnwanted = errors.New("the turn is no longer wanted")

// catchUp shows a bot what its seat has seen. A match that has left memory has no
// use for the turn, and is not loaded for it.
func (s *Service) catchUp(mind mind, t *turn) error {
	sl := s.lock(mind.matchID)
	defer s.release(mind.matchID, sl)
	if sl.match == nil || !sl.match.wants(t) {
		return errUnwanted
	}
	mind.Watch(sl.match.state)
	return nil
}

// realize returns a legal move for a seat: the idea if there is one and the real
// match allows it, and otherwise any.
func (m *match) realize(seat engine.Seat, idea *engine.Move) (engine.Move, bool) {
	if idea != nil {
		if choice, err := m.state.Adopt(*idea); err == nil {
			return m.state.Move(choice), true
		}
	}
	if choice, fault := m.state.Choose(seat, newRandom()); fault == nil {
		return m.state.Move(choice), true
	}
	return m.state.Fallback(seat)
}
