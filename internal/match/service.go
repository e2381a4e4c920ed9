// Package match runs matches, and never loses a move that it has acknowledged.
//
// A match is its log. What is in memory is a cache of it, which can be dropped at
// any moment and is rebuilt by replay. Every input, whether from a player, a bot or
// the clock, takes one path under the match's lock: recognise a repeat; judge;
// apply; commit; and only then answer and publish. As the lock is held until the
// commit is on disk, nobody is ever shown a state that a crash could take back.
//
// Deadlines follow from the log as well, and are found by a query rather than
// held in timers, so a match need not be in memory for its time to run out. The
// same query finds the matches that wait for a bot, which is all that bots need to
// resume: they think outside the lock, and keep nothing that the log does not have.
//
// Among several nodes all of that is done by the one that owns the match: see shared.
package match

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/catalog"
	"github.com/baize-games/baize/internal/cluster"
	"github.com/baize-games/baize/internal/pool"
	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/store"
)

// ErrNotSeated refuses a match to anyone but its players.
var ErrNotSeated = refusal.New(refusal.Forbidden, "not_seated", "You are not a player in this match.")

var (
	errUnknown = refusal.New(refusal.Unknown, "unknown_match", "There is no such match.")
	errBroken  = refusal.New(refusal.Conflict, "match_broken", "The server cannot load this match. Leave the room to close it.")
)

// mostTries is how often work is done on a match that others keep changing.
const mostTries = 3

// Service runs matches. Set its exported fields before using it.
type Service struct {
	// OnChange is called with the match locked, so that changes reach everyone in
	// order. It must not block or call the Service.
	OnChange func(Change)
	// OnResult is called inside the commit that ends a match, so that what it writes
	// is stored exactly when the result is.
	OnResult func(context.Context, *store.Tx, *Record) error
	// OnEnd is called after a match has ended, with nothing locked, on the node that ended it.
	// Only looking at a match never calls it.
	OnEnd func(roomCode string)
	// Watched reports whether anyone on this node is waiting for OnChange to tell of a match.
	Watched func(roomCode, id string) bool
	// Grace is how long after a start, a failover or an outage no deadline fires, so that players can reconnect.
	Grace time.Duration

	db    *store.DB
	games *catalog.Service
	log   *slog.Logger
	clock *clock
	crew  *crew
	// write is db.Write, except in tests of commits that fail.
	write   writer
	journal *journal
	custody custody

	moves atomic.Int64

	mu    sync.Mutex
	slots map[string]*slot
}

// A slot holds a match's place in memory, and is its lock.
type slot struct {
	sync.Mutex
	match   *match    // nil until it is loaded
	usedAt  time.Time // by a player; timeouts alone do not keep a match in memory
	dropped bool      // it is no longer in Service.slots
}

// drop forgets the slot's match, and stops what a bot was doing for it.
func (sl *slot) drop() {
	if sl.match != nil {
		sl.match.endTurn()
		sl.match = nil
	}
}

// New returns a Service. Deadlines fire only while Run runs.
func New(ctx context.Context, db *store.DB, node *cluster.Node, games *catalog.Service, bots Bots, log *slog.Logger) (*Service, error) {
	clock, err := resumeClock(ctx, db, node)
	if err != nil {
		return nil, err
	}
	journal, err := openJournal(ctx, db)
	if err != nil {
		return nil, err
	}
	s := &Service{
		OnChange: func(Change) {},
		OnResult: func(context.Context, *store.Tx, *Record) error { return nil },
		OnEnd:    func(string) {},
		Watched:  func(string, string) bool { return false },
		db:       db, games: games, log: log, clock: clock, crew: newCrew(bots), write: db.Write, journal: journal,
		slots: map[string]*slot{},
	}
	if s.custody = (sole{s}); !node.IsAlone() {
		s.custody = &shared{Service: s, node: node, appender: appender{db: db, nodeID: node.ID()}, ties: map[string]*tie{}}
	}
	return s, nil
}

// Moves returns how many moves have been stored since the start.
func (s *Service) Moves() int64 { return s.moves.Load() }

// Hands returns those that go on with a move once it is stored. Whoever sends it to the players
// does best to use the same, as one goroutine can then do it all.
func (s *Service) Hands() *pool.Hands { return &s.journal.hands }

// Loaded returns how many matches are in memory.
func (s *Service) Loaded() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.slots)
}

func (s *Service) loaded(id string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.slots[id] != nil
}

// lock returns a match's slot, locked.
func (s *Service) lock(id string) *slot {
	for {
		s.mu.Lock()
		sl := s.slots[id]
		if sl == nil {
			sl = new(slot)
			s.slots[id] = sl
		}
		s.mu.Unlock()

		sl.Lock()
		if !sl.dropped {
			return sl
		}
		sl.Unlock()
	}
}

// release unlocks a slot, having dropped it if it holds no match.
func (s *Service) release(id string, sl *slot) {
	if sl.match == nil && !sl.dropped {
		sl.dropped = true
		s.mu.Lock()
		delete(s.slots, id)
		s.mu.Unlock()
	}
	sl.Unlock()
}

// with runs work on a match, loaded and locked, and then sees to its bots. Unless
// work succeeds or refuses, the match in memory may be ahead of its log, and is dropped.
func (s *Service) with(ctx context.Context, id string, work func(*slot) error) error {
	return s.withLocked(ctx, id, s.lock(id), work)
}

// withLocked is with for a slot that is locked already. If work returns errUnjournalled, it stays so.
func (s *Service) withLocked(ctx context.Context, id string, sl *slot, work func(*slot) error) error {
	attended := func(sl *slot) error {
		err := work(sl)
		if err == nil { // so a failing disk has bots try again only when they are next due
			s.attend(sl.match)
		}
		return err
	}
	ended, err := s.holding(ctx, id, sl, attended)
	for try := 1; errors.Is(err, errFenced); try++ { // so the match has been dropped, and is loaded anew
		if try == mostTries {
			return errUnreachable
		}
		ended, err = s.locked(ctx, id, attended)
	}
	if errors.Is(err, store.ErrUncertain) {
		// If the commit was stored after all, the players have yet to hear of it.
		ended, _ = s.locked(context.WithoutCancel(ctx), id, func(sl *slot) error { s.publish(sl.match, Advanced, ""); return nil })
	}
	if ended != nil {
		s.crew.dismiss(id)
		s.OnEnd(ended.RoomCode)
	}
	return err
}

// locked is the part of with that holds the lock. It returns the match's record
// if work published its end as the owner.
func (s *Service) locked(ctx context.Context, id string, work func(*slot) error) (ended *Record, err error) {
	return s.holding(ctx, id, s.lock(id), work)
}

func (s *Service) holding(ctx context.Context, id string, sl *slot, work func(*slot) error) (ended *Record, err error) {
	defer func() {
		if p := recover(); p != nil {
			err = panicked(id, p)
		}
		if errors.Is(err, errUnjournalled) {
			return
		}
		if _, refused := errors.AsType[*refusal.Error](err); err != nil && !refused {
			sl.drop()
		}
		s.release(id, sl)
	}()
	if err := s.custody.open(ctx, id, sl); err != nil {
		return nil, err
	}
	announced := sl.match.endAnnounced
	if err = work(sl); !announced && sl.match != nil && sl.match.endAnnounced && s.custody.owns(sl.match) {
		ended = &sl.match.Record
		sl.drop() // few are looked at again
	}
	return ended, err
}

func panicked(id string, with any) error {
	return fmt.Errorf("panic in match %s: %v\n%s", id, with, debug.Stack())
}

// withSeat is with for one of the match's players to look at it, as it is now on any node.
func (s *Service) withSeat(ctx context.Context, id, userID string, work func(*match, engine.Seat) error) error {
	return s.with(ctx, id, func(sl *slot) error {
		if err := s.custody.refresh(ctx, sl); err != nil {
			return err
		}
		return sl.seat(userID, work)
	})
}

// withOwn is with for one of the match's players to change it. It returns errElsewhere if
// that is for another node to do. Any node can answer for a match that is over.
func (s *Service) withOwn(ctx context.Context, id, userID string, work func(*match, engine.Seat) error) error {
	return s.with(ctx, id, func(sl *slot) error { return s.own(sl, userID, work) })
}

func (s *Service) own(sl *slot, userID string, work func(*match, engine.Seat) error) error {
	if !sl.match.Over() && !s.custody.owns(sl.match) {
		sl.usedAt = time.Now()
		return errElsewhere
	}
	return sl.seat(userID, work)
}

func (sl *slot) seat(userID string, work func(*match, engine.Seat) error) error {
	seat, seated := sl.match.SeatOf(userID)
	if !seated {
		return ErrNotSeated
	}
	sl.usedAt = time.Now()
	return work(sl.match, seat)
}

// Anyone stands in for a user's id to ask for what spectators see. Whoever passes it
// has decided that the user may watch.
const Anyone = "*"

// withViewer is withSeat, but lets in Anyone.
func (s *Service) withViewer(ctx context.Context, id, userID string, work func(*match, engine.Seat) error) error {
	if userID != Anyone {
		return s.withSeat(ctx, id, userID, work)
	}
	return s.with(ctx, id, func(sl *slot) error {
		if err := s.custody.refresh(ctx, sl); err != nil {
			return err
		}
		sl.usedAt = time.Now()
		return work(sl.match, engine.Spectator)
	})
}

// Repeat publishes a match as it stands to all players but one, for a caller that
// shows something about that player beside it, such as whether they are online. It
// reaches this node's players only.
func (s *Service) Repeat(ctx context.Context, id, aboutUserID string) error {
	if !s.custody.follows(id) {
		return nil
	}
	return s.announce(ctx, id, Repeated, aboutUserID)
}

func (s *Service) announce(ctx context.Context, id string, news News, leaveOut string) error {
	return s.with(ctx, id, func(sl *slot) error {
		sl.usedAt = time.Now()
		s.publish(sl.match, news, leaveOut)
		return nil
	})
}

// forget drops a match from memory, after a write that has called touch.
func (s *Service) forget(id string) {
	sl := s.lock(id)
	sl.drop()
	s.release(id, sl)
	s.custody.touched(id)
}

// forgetIdle drops the matches that no player has used since the given time, unless
// a bot is at work in them.
func (s *Service) forgetIdle(since time.Time) {
	s.mu.Lock()
	slots := maps.Clone(s.slots)
	s.mu.Unlock()
	for id, sl := range slots {
		if sl.TryLock() {
			if sl.match != nil && sl.match.turn == nil && sl.usedAt.Before(since) {
				sl.drop()
				s.crew.dismiss(id)
			}
			s.release(id, sl)
		}
	}
}
