package world

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/baize-games/baize/internal/store"
)

const (
	// duelLifetime is how long a duel's report is kept.
	duelLifetime = 30 * 24 * time.Hour
	// busyWindow is how far back a sweep looks for users who may have too many commands.
	busyWindow = 5 * time.Minute
	// sweepBatch bounds the rows that one write deletes.
	sweepBatch = 500
)

// repeat runs step, and again after the time that it asks for, until ctx is done.
func (s *Service) repeat(ctx context.Context, complaint string, step func() (time.Duration, error)) {
	for {
		wait, err := step()
		if err != nil && ctx.Err() == nil {
			level := slog.LevelError
			if errors.Is(err, store.ErrUnavailable) {
				level = slog.LevelWarn
			}
			s.log.Log(ctx, level, complaint, "err", err)
			wait = time.Second
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
		}
	}
}

// Sweep forgets old commands, reports, prizes and challenges. It is meant to run every minute or so.
func (s *Service) Sweep(ctx context.Context) error {
	now := s.Now().UnixMilli()
	return errors.Join(
		s.forget(ctx, "world_commands", "user_id, command_id", "applied_at < $1", now-commandLifetime.Milliseconds()),
		s.forgetSurplusCommands(ctx, now-busyWindow.Milliseconds()),
		s.forget(ctx, "world_duels", "id", "fought_at < $1", now-duelLifetime.Milliseconds()),
		s.forget(ctx, "world_prizes", "day, low_id, high_id", "day < $1", now/dayMillis),
		s.forget(ctx, "world_challenges", "attacker_id", "expires_at < $1", now),
	)
}

// forgetSurplusCommands leaves keptCommands to each user who has sent one since a time.
func (s *Service) forgetSurplusCommands(ctx context.Context, since int64) error {
	type surplus struct {
		userID string
		before int64
	}
	all, err := store.Select(ctx, s.db, func(u *surplus) []any { return []any{&u.userID, &u.before} }, `
		WITH recent AS MATERIALIZED (SELECT user_id FROM world_commands WHERE applied_at >= $1)
		SELECT user_id, (SELECT applied_at FROM world_commands WHERE user_id = busy.user_id ORDER BY applied_at DESC LIMIT 1 OFFSET $2 - 1)
		FROM (SELECT DISTINCT user_id FROM recent) busy
		WHERE EXISTS (SELECT 1 FROM world_commands WHERE user_id = busy.user_id LIMIT 1 OFFSET $2)`, since, keptCommands)
	for i := 0; i < len(all) && err == nil; i++ {
		err = s.forget(ctx, "world_commands", "user_id, command_id", "user_id = $1 AND applied_at < $2", all[i].userID, all[i].before)
	}
	return err
}

// forget deletes a table's rows that meet a condition, a batch to a write so that others get their turn.
func (s *Service) forget(ctx context.Context, table, key, condition string, args ...any) error {
	query := fmt.Sprintf(`DELETE FROM %[1]s WHERE (%[2]s) IN (SELECT %[2]s FROM %[1]s WHERE %[3]s LIMIT %[4]d) RETURNING 1`, table, key, condition, sweepBatch)
	for {
		var gone []int
		err := s.write(ctx, anyLane, func(t *txn) (err error) {
			gone, err = t.rows(store.Column[int], query, args...)
			return err
		})
		if err != nil || len(gone) < sweepBatch {
			return err
		}
	}
}
