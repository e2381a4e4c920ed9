package account

import (
	"context"
	"time"

	"github.com/baize-games/baize/internal/store"
)

const (
	// guestIdle is a day, plus the time by which the record of a session's use may lag.
	guestIdle = 24*time.Hour + renewAfter
	// reviewBatch keeps a backlog of guests from holding up other writes.
	reviewBatch = 20
)

// A Hold reports whether one feature has something of a guest's that must not be lost.
type Hold func(ctx context.Context, r store.Reader, guestID string) (bool, error)

// LapseGuests deletes the guests who have been idle for a day, unless they are banned or being
// erased, or a Hold keeps them. Each who stays is given a time for the next look, so a call costs
// little however many there are.
func (s *Service) LapseGuests(ctx context.Context) error {
	for {
		due, err := store.Select(ctx, s.db, store.Column[string],
			`SELECT id FROM users WHERE email IS NULL AND review_at <= $1 LIMIT $2`, time.Now().UnixMilli(), reviewBatch)
		if len(due) == 0 {
			return err
		}
		if err := s.db.Write(ctx, func(ctx context.Context, tx *store.Tx) (err error) {
			for i := 0; i < len(due) && err == nil; i++ {
				err = s.review(ctx, tx, due[i])
			}
			return err
		}); err != nil {
			return err
		}
	}
}

func (s *Service) review(ctx context.Context, tx *store.Tx, guestID string) error {
	var usedAt int64
	var held bool
	err := tx.QueryRowContext(ctx, `
		SELECT COALESCE((SELECT MAX(used_at) FROM sessions WHERE user_id = $1), created_at),
			EXISTS (`+BannedWithID+`$1 UNION ALL SELECT 1 FROM deletions WHERE user_id = $1)
		FROM users WHERE id = $1 AND email IS NULL`, guestID).Scan(&usedAt, &held)
	if err != nil {
		return store.OrMissing(err, nil) // they have just signed up or in
	}
	next := time.UnixMilli(usedAt).Add(guestIdle)
	if now := time.Now(); !next.After(now) {
		for i := 0; i < len(s.Holds) && !held; i++ {
			if held, err = s.Holds[i](ctx, tx, guestID); err != nil {
				return err
			}
		}
		if !held {
			if err := s.revoke(ctx, tx, guestID, ""); err != nil {
				return err
			}
			return alter(ctx, tx, guestID, `DELETE FROM users WHERE id = $1`, guestID)
		}
		next = now.Add(guestIdle)
	}
	return tx.Exec(ctx, `UPDATE users SET review_at = $1 WHERE id = $2`, next.UnixMilli(), guestID)
}
