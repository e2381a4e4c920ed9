package upload

import (
	"context"
	"regexp"
	"strings"

	"github.com/baize-games/baize/internal/account"
	"github.com/baize-games/baize/internal/store"
)

// Export is an account.Export.
func Export(ctx context.Context, to *account.Archive, userID string) error {
	paths, err := store.Select(ctx, to, store.Column[string], `SELECT path FROM upload_holders WHERE user_id = $1`, userID)
	for i := 0; i < len(paths) && err == nil; i++ {
		var content []byte
		if err = to.QueryRowContext(ctx, `SELECT content FROM uploads WHERE path = $1`, paths[i]).Scan(&content); err == nil {
			err = to.File(strings.TrimPrefix(paths[i], "/"), content)
		}
	}
	return err
}

var anyRuleImage = regexp.MustCompile(Prefix + RuleImage.folder + `/\w+\.\w+`)

// KeepNamed has the pictures of games whose paths are in a text outlive whoever sent them.
func KeepNamed(ctx context.Context, db *store.DB, text string) error {
	paths := anyRuleImage.FindAllString(text, -1)
	return db.Write(ctx, func(ctx context.Context, tx *store.Tx) (err error) {
		for i := 0; i < len(paths) && err == nil; i++ {
			err = tx.Exec(ctx, `INSERT INTO upload_holders (user_id, path) SELECT '', path FROM uploads WHERE path = $1 ON CONFLICT DO NOTHING`, paths[i])
		}
		return err
	})
}

// Erase is an account.Erasure. An image that someone else has sent too stays, as theirs.
func (s *Service) Erase(ctx context.Context, userID string) error {
	paths, err := store.Select(ctx, s.db, store.Column[string], `SELECT path FROM upload_holders WHERE user_id = $1`, userID)
	for i := 0; i < len(paths) && err == nil; i++ {
		err = s.db.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
			if err := tx.Exec(ctx, `DELETE FROM upload_holders WHERE user_id = $1 AND path = $2`, userID, paths[i]); err != nil {
				return err
			}
			return tx.Exec(ctx, `DELETE FROM uploads WHERE path = $1 AND NOT EXISTS (SELECT 1 FROM upload_holders WHERE path = $1)`, paths[i])
		})
	}
	return err
}
