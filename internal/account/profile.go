package account

import (
	"context"

	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/store"
)

// ErrWrongPassword refuses a change of password. It is not of kind SignedOut,
// which a client would take for the end of its session.
var ErrWrongPassword = refusal.New(refusal.Forbidden, "wrong_password", "The current password is wrong.")

var errGuest = refusal.New(refusal.Conflict, "guest", "A guest has no password or e-mail address. Sign up first.")

// Rename changes a user's name, which for a registered user is also a login.
func (s *Service) Rename(ctx context.Context, userID, name string) error {
	name, err := cleanName(name)
	if err != nil {
		return err
	}
	return s.db.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
		guest, err := isGuest(ctx, tx, userID)
		if err != nil {
			return err
		}
		if guest {
			return alter(ctx, tx, userID, `UPDATE users SET name = $1, folded_name = $2 WHERE id = $3`, name, LoginKey(name), userID)
		}
		if err := checkFree(ctx, tx, userID, name); err != nil {
			return err
		}
		return alter(ctx, tx, userID, `UPDATE users SET name = $1, login = $2 WHERE id = $3`, name, LoginKey(name), userID)
	})
}

// SetAvatar changes the path of a user's picture.
func (s *Service) SetAvatar(ctx context.Context, userID, path string) error {
	return s.alterAlone(ctx, userID, `UPDATE users SET avatar = $1 WHERE id = $2`, path, userID)
}

// SetRole grants a role.
func (s *Service) SetRole(ctx context.Context, userID string, role Role) error {
	if role != RoleUser && role != RoleAdmin {
		return refusal.New(refusal.Malformed, "invalid_role", "There is no role %q: the roles are %s and %s.", role, RoleUser, RoleAdmin)
	}
	return s.alterAlone(ctx, userID, `UPDATE users SET role = $1 WHERE id = $2`, role, userID)
}

// ChangeEmail gives a user a new address, or verifies the one they have. The
// code is from SendCode, and is ignored without a Mailer.
func (s *Service) ChangeEmail(ctx context.Context, user User, email, code string) error {
	if user.Guest() {
		return errGuest
	}
	email, err := cleanEmail(email)
	if err != nil {
		return err
	}
	return s.withCode(ctx, email, toVerify, code, func(ctx context.Context, tx *store.Tx) error {
		if err := checkFree(ctx, tx, user.ID, email); err != nil {
			return err
		}
		return alter(ctx, tx, user.ID, `UPDATE users SET email = $1, email_verified = $2 WHERE id = $3`, email, s.Mailer != nil, user.ID)
	})
}

// ChangePassword sets a user's password, and ends their other sessions.
func (s *Service) ChangePassword(ctx context.Context, session Session, current, next string) error {
	if session.User.Guest() {
		return errGuest
	}
	hash, err := hashNew(ctx, next)
	if err != nil {
		return err
	}
	return s.withPassword(ctx, session.User.ID, current, ErrWrongPassword, func(ctx context.Context, tx *store.Tx) error {
		return s.setPassword(ctx, tx, session.User.ID, hash, session.Token)
	})
}

// SetPassword sets a user's password on the operator's word, and ends all their
// sessions.
func (s *Service) SetPassword(ctx context.Context, userID, plain string) error {
	hash, err := hashNew(ctx, plain)
	if err != nil {
		return err
	}
	return s.db.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
		return s.setPassword(ctx, tx, userID, hash, "")
	})
}

// ResetPassword sets the password of the user who was sent code by
// SendResetCode, and ends all their sessions.
func (s *Service) ResetPassword(ctx context.Context, email, code, plain string) error {
	if s.Mailer == nil {
		return errNoMail
	}
	email, err := cleanEmail(email)
	if err != nil {
		return err
	}
	hash, err := hashNew(ctx, plain)
	if err != nil {
		return err
	}
	return s.withCode(ctx, email, toReset, code, func(ctx context.Context, tx *store.Tx) error {
		var id string
		if err := tx.QueryRowContext(ctx, `SELECT id FROM users WHERE email = $1 AND email_verified`, email).Scan(&id); err != nil {
			return store.OrMissing(err, ErrWrongCode)
		}
		return s.setPassword(ctx, tx, id, hash, "")
	})
}

func (s *Service) setPassword(ctx context.Context, tx *store.Tx, userID, hash, keepToken string) error {
	if err := alter(ctx, tx, userID, `UPDATE users SET password_hash = $1 WHERE id = $2`, hash, userID); err != nil {
		return err
	}
	return s.revoke(ctx, tx, userID, keepToken)
}
