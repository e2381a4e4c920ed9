package match

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/store"
)

const (
	// pollEvery is how late a deadline may fire.
	pollEvery = 100 * time.Millisecond
	// markEvery is the most time that a crash gives back to a player.
	markEvery = time.Second
	// dueAtOnce is how many matches' deadlines share a commit.
	dueAtOnce = 256
	// brokenRetry is how long a match that cannot load is left alone.
	brokenRetry uptime = 10 * 60 * 1000
)

// Run fires deadlines, keeps the clock and drops the matches that have been idle
// for the given time, until ctx is done. Then it stops the bots.
func (s *Service) Run(ctx context.Context, idle time.Duration) {
	defer s.journal.hands.Stop()
	defer s.crew.stop()
	var wg sync.WaitGroup
	wg.Go(func() { s.every(ctx, pollEvery, s.fireDeadlines) })
	wg.Go(func() { s.custody.run(ctx) })
	wg.Go(func() {
		s.every(ctx, time.Second, func(ctx context.Context) error { return s.emptyJournal(ctx, time.Now().Add(-longestUnsaved)) })
	})
	wg.Go(func() {
		s.every(ctx, idle/4, func(context.Context) error { s.forgetIdle(time.Now().Add(-idle)); return nil })
	})
	wg.Wait()
}

func (s *Service) every(ctx context.Context, interval time.Duration, chore func(context.Context) error) {
	for wait := interval; ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
		}
		wait = interval
		if err := chore(ctx); err != nil && ctx.Err() == nil {
			if !passing(err) {
				s.log.Error("cannot keep time", "err", err)
			}
			wait = max(interval, time.Second) // a full disk should not flood the log too
		}
	}
}

// markClock writes only while some deadline is running, so that an idle server
// leaves its disk alone.
func (s *Service) markClock(ctx context.Context) error {
	s.clock.align()
	if running, err := store.Exists(ctx, s.db, `SELECT 1 FROM matches WHERE due IS NOT NULL`); !running {
		return err
	}
	return s.write(ctx, s.clock.mark)
}

// fireDeadlines sees to the matches that are due, and are this node's or nobody's.
func (s *Service) fireDeadlines(ctx context.Context) error {
	for {
		due, err := store.Select(ctx, s.db, store.Column[string], `
			SELECT id FROM matches`+withClaim+` WHERE due <= $1 AND (node_id = $3 OR `+orphaned+`) ORDER BY due LIMIT $2`,
			s.clock.now(), dueAtOnce, s.clock.node.ID())
		if err != nil {
			return err
		}
		errs := make([]error, len(due))
		var wg sync.WaitGroup
		for i, id := range due {
			wg.Go(func() {
				errs[i] = s.with(ctx, id, func(sl *slot) error {
					if err := s.custody.refresh(ctx, sl); err != nil || !s.custody.owns(sl.match) {
						return err
					}
					return s.expire(ctx, sl.match)
				})
			})
		}
		wg.Wait()
		if err := errors.Join(errs...); err != nil || len(due) < dueAtOnce {
			return err
		}
	}
}

// expire moves for every seat whose time is up, and notes when to look again. A
// deadline fires once because its move closes its prompt, under the match's lock
// and in its log, like any other.
func (s *Service) expire(ctx context.Context, m *match) error {
	now := s.clock.now()
	next, seat := m.nextDeadline()
	for ; s.graced(next) <= now; next, seat = m.nextDeadline() {
		move, found := m.state.Fallback(seat)
		if !found { // which the engine catches sooner, unless there are too many moves to try
			return s.giveUp(ctx, m, "%s ran out of time, and no legal move could be found.", seat)
		}
		if err := s.play(ctx, m, move, line{timedOut: true}); err != nil {
			return err
		}
	}
	if m.Over() {
		return nil
	}
	if next = m.sooner(s.graced(next), now); m.state == nil {
		next = now + brokenRetry
	}
	return s.custody.save(ctx, m, false, func(ctx context.Context, tx *store.Tx) error { return s.saveDue(ctx, tx, m, next) })
}

// graced returns when a deadline really fires.
func (s *Service) graced(deadline uptime) uptime {
	return max(deadline, s.clock.shaken()+uptime(s.Grace.Milliseconds()))
}

// nextDue returns when the match must be looked at even if nobody asks, or never.
func (m *match) nextDue(now uptime) uptime {
	next, _ := m.nextDeadline()
	return m.sooner(next, now)
}

// sooner returns the next deadline, or the time to see to a bot if that comes first.
func (m *match) sooner(next, now uptime) uptime {
	if bots, _ := m.awaited(); bots != nil {
		return min(next, now+botsDue)
	}
	return next
}

// giveUp ends a match that has no move for a seat, whose name goes in the message.
func (s *Service) giveUp(ctx context.Context, m *match, format string, seat engine.Seat) error {
	m.end(Faulted, fmt.Sprintf(format, m.Seats[seat].Name))
	return s.commit(ctx, m, Advanced, s.saveEnd)
}
