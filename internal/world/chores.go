package world

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/baize-games/baize/internal/store"
)

const (
	// rankEvery is the least time between two rank updates.
	rankEvery = 500 * time.Millisecond
	// duelLifetime is how long a duel's report is kept.
	duelLifetime = 30 * 24 * time.Hour
	// sweepBatch bounds the rows that one write deletes.
	sweepBatch = 500
)

// RunRankings announces changes of the top ten until ctx is done.
func (s *Service) RunRankings(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(rankEvery):
			if err := s.watchTopTen(ctx); err != nil && ctx.Err() == nil {
				s.log.Error("cannot read the world's rankings", "err", err)
			}
		}
	}
}

// Sweep forgets old commands, reports, prizes and challenges.
func (s *Service) Sweep(ctx context.Context) error {
	now := s.Now().UnixMilli()
	return errors.Join(
		s.forget(ctx, "world_commands", "user_id, command_id", "applied_at", now-CommandLifetime.Milliseconds()),
		s.forget(ctx, "world_duels", "id", "fought_at", now-duelLifetime.Milliseconds()),
		s.forget(ctx, "world_prizes", "day, low_id, high_id", "day", now/dayMillis),
		s.forget(ctx, "world_challenges", "attacker_id", "expires_at", now),
	)
}

// forget deletes a table's rows whose column is below a bound, a batch to a write so that others get their turn.
func (s *Service) forget(ctx context.Context, table, key, column string, bound int64) error {
	query := fmt.Sprintf(`DELETE FROM %[1]s WHERE (%[2]s) IN (SELECT %[2]s FROM %[1]s WHERE %[3]s < $1 LIMIT %[4]d) RETURNING %[3]s`, table, key, column, sweepBatch)
	for {
		var gone []int64
		err := s.write(ctx, func(t *txn) (err error) {
			gone, err = t.rows(store.Column[int64], query, bound)
			return err
		})
		if err != nil || len(gone) < sweepBatch {
			return err
		}
	}
}
