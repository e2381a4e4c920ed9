package career

import (
	"context"

	"github.com/baize-games/baize/internal/account"
	"github.com/baize-games/baize/internal/store"
)

// erasedAtOnce keeps a long history from holding up other writes.
const erasedAtOnce = 100

// Export is an account.Export.
func Export(ctx context.Context, to *account.Archive, userID string) error {
	return to.Tables(ctx, userID,
		account.Table{File: "career/results.json", Query: `
			SELECT match_id, game_id, ended_at, outcome, score, rating, gain FROM results WHERE user_id = $1 ORDER BY ended_at`},
		account.Table{File: "career/statistics.json", Query: `SELECT game_id, played, won, drawn, scored, total FROM tallies WHERE user_id = $1`},
		account.Table{File: "career/skills.json", Query: `SELECT game_id, mean, deviation, matches FROM skills WHERE user_id = $1`},
	)
}

// Erase is an account.Erasure. What others won from the user, or lost to them, stands.
// It must come after the erasure of matches, one of which could otherwise end and be counted.
func (s *Service) Erase(ctx context.Context, userID string) error {
	const results = `SELECT match_id FROM results WHERE user_id = $1`
	err := s.db.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
		if err := unlist(ctx, tx, userID); err != nil {
			return err
		}
		return tx.ExecEach(ctx, []string{`DELETE FROM tallies WHERE user_id = $1`, `DELETE FROM skills WHERE user_id = $1`}, userID)
	})
	for err == nil {
		if more, err := store.Exists(ctx, s.db, results, userID); !more {
			return err
		}
		err = s.db.Exec(ctx, `DELETE FROM results WHERE user_id = $1 AND match_id IN (`+results+` LIMIT $2)`, userID, erasedAtOnce)
	}
	return err
}
