package match

import (
	"context"
	"fmt"
	"slices"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/store"
)

const (
	// maxMissed is how many deadlines in a row a player misses before a bot takes over.
	maxMissed    = 2
	standInLevel = Medium
)

var errLeft = refusal.New(refusal.Conflict, "left_match", "You have left this match. Join its room again to play on.")

// Away reports whether a bot stands in for the seat's person, while the match runs.
func (s Seat) Away() bool { return s.Quit || s.Missed >= maxMissed }

// ByBot reports whether a bot makes the seat's moves.
func (s Seat) ByBot() bool { return s.Bot != "" || s.Away() }

// countMissed adds a move that timed out to its player's run of missed deadlines, and
// reports whether that changed. The run ends with [Service.welcome].
func (m *match) countMissed(mover engine.Seat, l line) bool {
	seat := &m.Seats[mover]
	if !l.timedOut || !m.Takeover || seat.Bot != "" || seat.Missed == maxMissed {
		return false
	}
	seat.Missed++
	return true
}

func saveMissed(ctx context.Context, tx *store.Tx, m *match, seat engine.Seat) error {
	return tx.Exec(ctx, `UPDATE match_seats SET missed = $1 WHERE match_id = $2 AND seat = $3`, m.Seats[seat].Missed, m.ID, seat)
}

// deserted reports whether bots have long been playing with no person at the table.
func (m *match) deserted() bool {
	return m.unattended >= patience && !slices.ContainsFunc(m.Seats, func(s Seat) bool { return !s.ByBot() })
}

// Return gives a player their seat back from the bot that took over when they kept
// running out of time, and shows them their view. For anyone else it is Watch.
func (s *Service) Return(ctx context.Context, id, userID string, show func(View)) error {
	err := s.withOwn(ctx, id, userID, func(m *match, seat engine.Seat) error {
		if err := s.welcome(ctx, m, seat); err != nil {
			return err
		}
		return s.show(m, seat, show)
	})
	return s.orForward(ctx, err, order{Verb: comeBack, MatchID: id, UserID: userID}, show)
}

// welcome takes it that a seat's person is at the table.
func (s *Service) welcome(ctx context.Context, m *match, seat engine.Seat) error {
	switch player := &m.Seats[seat]; {
	case m.Over():
	case player.Quit:
		return errLeft
	case player.Missed > 0:
		player.Missed = 0
		return s.commit(ctx, m, Repeated, func(ctx context.Context, tx *store.Tx, m *match) error { return saveMissed(ctx, tx, m, seat) })
	}
	return nil
}

// Seated reports whether a user has a seat in a match.
func Seated(ctx context.Context, r store.Reader, id, userID string) (bool, error) {
	return store.Exists(ctx, r, `SELECT 1 FROM match_seats WHERE match_id = $1 AND user_id = $2`, id, userID)
}

// SetQuit hands a player's seat to a bot, or back, as part of the write in which
// they leave or rejoin the room. The caller must go on to [Service.Reseat].
func SetQuit(ctx context.Context, tx *store.Tx, id, userID string, quit bool) (seat engine.Seat, err error) {
	if err := tx.QueryRowContext(ctx, `UPDATE match_seats SET quit = $1, missed = 0 WHERE match_id = $2 AND user_id = $3 RETURNING seat`,
		quit, id, userID).Scan(&seat); err != nil {
		return 0, store.OrMissing(err, ErrNotSeated)
	}
	if err := touch(ctx, tx, id); err != nil {
		return 0, err
	}
	// So that the bot is set going even if the server stops right after this write.
	return seat, tx.Exec(ctx, `UPDATE matches SET due = 0 WHERE id = $1`, id)
}

// Reseat has a match take in what SetQuit has stored, and tells its players.
func (s *Service) Reseat(ctx context.Context, id string) error {
	s.custody.touched(id)
	err := s.with(ctx, id, func(sl *slot) error {
		if !sl.match.Over() && !s.custody.owns(sl.match) {
			return errElsewhere
		}
		if err := sl.match.readSeats(ctx, s.db); err != nil {
			return err
		}
		if r := sl.match.pending(); r != nil && sl.match.undecided(r) == 0 {
			return s.grant(ctx, sl.match) // the last who had a say has left
		}
		s.publish(sl.match, Repeated, "")
		return nil
	})
	return s.orForward(ctx, err, order{Verb: reseat, MatchID: id}, nil)
}

// Abandon ends a match because a player is leaving it, if it has not ended.
func (s *Service) Abandon(ctx context.Context, id, userID string) error {
	err := s.withOwn(ctx, id, userID, func(m *match, seat engine.Seat) error {
		switch {
		case m.Over():
			return nil
		case m.state == nil:
			m.end(Faulted, "The server could not load this match.")
		default:
			m.blameLeaving(seat, s.clock.now())
			m.Seats[seat].Quit = true
			m.end(Abandoned, fmt.Sprintf("%s left the match.", m.Seats[seat].Name))
		}
		return s.commit(ctx, m, Advanced, s.saveEnd)
	})
	return s.orForward(ctx, err, order{Verb: abandon, MatchID: id, UserID: userID}, nil)
}

// MovedSince reports whether a match has had a move since a time that is long past.
func (s *Service) MovedSince(ctx context.Context, r store.Reader, id string, since int64) (bool, error) {
	if s.journal.batchesOf(id) != nil {
		return true, nil
	}
	return store.Exists(ctx, r, `SELECT 1 FROM match_log WHERE match_id = $1 AND made_at >= $2`, id, since)
}
