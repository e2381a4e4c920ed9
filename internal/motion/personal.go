package motion

import (
	"context"

	"github.com/baize-games/baize/internal/account"
	"github.com/baize-games/baize/internal/store"
)

// ExportAccount is an account.Export.
func ExportAccount(ctx context.Context, to *account.Archive, userID string) error {
	const own = ` JOIN motion_sessions ON id = session_id WHERE user_id = $1`
	return to.Tables(ctx, userID,
		account.Table{File: "motion/sessions.json", Query: `
			SELECT id, mode, rules_version, state, score, saved_to_history, created_at, finished_at, expires_at, active_ms, tracking_ms, summary AS summary_json
			FROM motion_sessions LEFT JOIN motion_results ON session_id = id WHERE user_id = $1 ORDER BY created_at`},
		account.Table{File: "motion/attempts.json", Query: `SELECT session_id, action, stage, held_ms, completed FROM motion_attempts` + own + ` ORDER BY created_at, id, ordinal`},
		account.Table{File: "motion/consents.json", Query: `SELECT session_id, purpose, given_at FROM motion_consents` + own + ` ORDER BY given_at`},
		account.Table{File: "motion/leaderboards.json", Query: `SELECT 'listed' AS choice FROM motion_listed WHERE user_id = $1`},
	)
}

// Erase is an account.Erasure.
func (s *Service) Erase(ctx context.Context, userID string) error {
	if err := s.db.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
		if err := tx.ExecEach(ctx, []string{`DELETE FROM motion_listed WHERE user_id = $1`, `DELETE FROM motion_exports WHERE user_id = $1`}, userID); err != nil {
			return err
		}
		return Relist(ctx, tx, userID)
	}); err != nil {
		return err
	}
	return s.deleteAll(ctx, "motion_sessions", `user_id = $1`, userID)
}
