// Package motiontest gives tests longer histories than they have time to play.
package motiontest

import (
	"context"
	"testing"
	"time"

	"github.com/baize-games/baize/internal/store"
)

// Fill gives each user n saved rounds of fruit slicing, going back from now, with two at each
// multiple of apart. Round i has the id "<userID>-<i>", and i%76 cuts.
func Fill(t testing.TB, db *store.DB, n int, apart time.Duration, userIDs ...string) {
	t.Helper()
	err := db.Write(t.Context(), func(ctx context.Context, tx *store.Tx) (err error) {
		for i := 0; i < len(userIDs) && err == nil; i++ {
			err = fill(ctx, tx, userIDs[i], n, apart)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func fill(ctx context.Context, tx *store.Tx, userID string, n int, apart time.Duration) error {
	if err := tx.Exec(ctx, `
		WITH RECURSIVE rounds (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM rounds WHERE i + 1 < $2)
		INSERT INTO motion_sessions (id, user_id, mode, rules_version, config_snapshot, state, score, active_ms, saved_to_history, created_at, finished_at)
		SELECT $1 || '-' || i, $1, mode, version, config, 'completed', i % 76 * 10, 60000, TRUE, $3 - i / 2 * $4, $3 - i / 2 * $4
		FROM rounds, motion_rules WHERE mode = 'fruit' AND version = 1`, userID, n, time.Now().UnixMilli(), apart.Milliseconds()); err != nil {
		return err
	}
	return tx.Exec(ctx, `
		INSERT INTO motion_results (session_id, tracking_ms, summary)
		SELECT id, 60000, '{"fruit": {"cutCount": ' || (score / 10) || '}}' FROM motion_sessions WHERE user_id = $1 AND id LIKE $1 || '-%'`, userID)
}
