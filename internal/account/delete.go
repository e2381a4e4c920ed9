package account

import (
	"context"
	"errors"

	"github.com/baize-games/baize/internal/store"
)

// DeletedName stands for a deleted user in what others keep. No user can take it.
const DeletedName = "[deleted]"

// An Erasure removes what one feature keeps of a closed account's, and takes the user's name
// and id out of what others still need. It makes its own writes, so that none is long, and
// must be safe to run again.
type Erasure func(ctx context.Context, userID string) error

// CloseOwn is CloseAccount for whoever knows the password. A guest has none: their session is their only key.
func (s *Service) CloseOwn(ctx context.Context, user User, plain string) error {
	if user.Guest() {
		return s.db.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
			if guest, err := isGuest(ctx, tx, user.ID); !guest {
				return errors.Join(err, ErrSignedOut) // they have just signed up or in
			}
			return s.closeAccount(ctx, tx, user.ID)
		})
	}
	return s.withPassword(ctx, user.ID, plain, ErrWrongPassword, func(ctx context.Context, tx *store.Tx) error {
		return s.closeAccount(ctx, tx, user.ID)
	})
}

// CloseAccount begins a deletion, which cannot be undone: the user is signed out everywhere,
// and has no way back in. The rest is left to [Service.Erase], as only a server can end the
// user's match and tell those who are in it.
func (s *Service) CloseAccount(ctx context.Context, userID string) error {
	return s.db.Write(ctx, func(ctx context.Context, tx *store.Tx) error { return s.closeAccount(ctx, tx, userID) })
}

func (s *Service) closeAccount(ctx context.Context, tx *store.Tx, userID string) error {
	if err := tx.Exec(ctx, `INSERT INTO deletions (user_id) VALUES ($1) ON CONFLICT (user_id) DO NOTHING`, userID); err != nil {
		return err
	}
	if err := alter(ctx, tx, userID, `UPDATE users SET email_verified = FALSE WHERE id = $1`, userID); err != nil { // so no password can be reset
		return err
	}
	return s.setPassword(ctx, tx, userID, "", "")
}

// Closed returns the ids of the accounts that are closed and not yet erased, whichever process closed them.
func (s *Service) Closed(ctx context.Context) ([]string, error) {
	return store.Select(ctx, s.db, store.Column[string], `SELECT user_id FROM deletions`)
}

// Erase finishes the deletion of a closed account. The user goes last, so that after an
// error or a crash the account is still among the [Service.Closed].
func (s *Service) Erase(ctx context.Context, userID string) error {
	for _, erase := range s.Erasures {
		if err := erase(ctx, userID); err != nil {
			return err
		}
	}
	return s.db.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
		if err := tx.Exec(ctx, `DELETE FROM email_codes WHERE email = (SELECT email FROM users WHERE id = $1)`, userID); err != nil {
			return err
		}
		return alter(ctx, tx, userID, `DELETE FROM users WHERE id = $1`, userID)
	})
}
