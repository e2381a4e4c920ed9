package account

import (
	"context"
	"crypto/rand"
	"errors"
	"strings"
	"time"

	"github.com/baize-games/baize/internal/password"
	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/store"
)

// ErrWrongLogin refuses a sign-in without saying which half of it was wrong.
var ErrWrongLogin = refusal.New(refusal.SignedOut, "wrong_login", "The name or the password is wrong.")

// NewGuest signs in a new guest. Guests' nicknames need not be unique.
func (s *Service) NewGuest(ctx context.Context, name string) (session Session, err error) {
	if name, err = cleanName(name); err != nil {
		return Session{}, err
	}
	err = s.db.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
		id, err := insertGuest(ctx, tx, name)
		if err != nil {
			return err
		}
		session, err = openSession(ctx, tx, id)
		return err
	})
	return session, err
}

func insertGuest(ctx context.Context, tx *store.Tx, name string) (id string, err error) {
	id = rand.Text()
	return id, tx.Exec(ctx, `INSERT INTO users (id, name, folded_name, role, created_at) VALUES ($1, $2, $3, $4, $5)`,
		id, name, LoginKey(name), RoleUser, time.Now().UnixMilli())
}

// isGuest reports whether id is a guest at this point of tx; a session read
// before it may be out of date.
func isGuest(ctx context.Context, tx *store.Tx, id string) (bool, error) {
	return store.Exists(ctx, tx, `SELECT 1 FROM users WHERE id = $1 AND email IS NULL`, id)
}

// SignUp is what a new user fills in.
type SignUp struct {
	Email, Name, Password string
	Code                  string // from SendCode; ignored without a Mailer
}

// Register creates a user and signs them in. If the caller is a guest, the guest
// becomes that user.
func (s *Service) Register(ctx context.Context, caller Session, form SignUp) (session Session, err error) {
	email, err := cleanEmail(form.Email)
	if err != nil {
		return Session{}, err
	}
	name, err := cleanName(form.Name)
	if err != nil {
		return Session{}, err
	}
	hash, err := hashNew(ctx, form.Password)
	if err != nil {
		return Session{}, err
	}
	err = s.withCode(ctx, email, toVerify, form.Code, func(ctx context.Context, tx *store.Tx) error {
		id := caller.User.ID
		guest, err := isGuest(ctx, tx, id)
		if err != nil {
			return err
		}
		if guest {
			// A token that was a guest's must not become the key to an account.
			err = s.revoke(ctx, tx, id, "")
		} else {
			id, err = insertGuest(ctx, tx, name)
		}
		if err != nil {
			return err
		}
		for _, login := range []string{email, name} {
			if err := checkFree(ctx, tx, id, login); err != nil {
				return err
			}
		}
		if err := alter(ctx, tx, id, `
			UPDATE users SET name = $1, login = $2, email = $3, email_verified = $4, password_hash = $5 WHERE id = $6`,
			name, LoginKey(name), email, s.Mailer != nil, hash, id); err != nil {
			return err
		}
		session, err = openSession(ctx, tx, id)
		return err
	})
	return session, err
}

// SignIn opens a session for the user with the given address or username. If the
// caller is a guest, what the guest has becomes that user's.
func (s *Service) SignIn(ctx context.Context, caller Session, login, plain string) (session Session, err error) {
	user, err := s.Find(ctx, login)
	if err != nil && !errors.Is(err, errNoUser) {
		return Session{}, err
	}
	err = s.withPassword(ctx, user.ID, plain, ErrWrongLogin, func(ctx context.Context, tx *store.Tx) error {
		if err := s.absorbGuest(ctx, tx, caller.User.ID, user.ID); err != nil {
			return err
		}
		session, err = openSession(ctx, tx, user.ID)
		return err
	})
	return session, err
}

// withPassword writes only if plain is the user's password, and returns wrong if
// not. Hashing is too slow to do inside the write, so the write makes sure that
// the password has not changed meanwhile.
func (s *Service) withPassword(ctx context.Context, userID, plain string, wrong error, work func(context.Context, *store.Tx) error) error {
	var hash string
	err := s.db.QueryRowContext(ctx, `SELECT password_hash FROM users WHERE id = $1`, userID).Scan(&hash)
	if err := store.OrMissing(err, nil); err != nil {
		return err
	}
	switch ok, err := password.Matches(ctx, hash, strings.TrimSpace(plain)); {
	case err != nil:
		return err
	case !ok:
		return wrong
	}
	return s.db.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
		err := tx.QueryRowContext(ctx, `SELECT id FROM users WHERE id = $1 AND password_hash = $2`, userID, hash).Scan(&userID)
		if err != nil {
			return store.OrMissing(err, wrong)
		}
		return work(ctx, tx)
	})
}

// absorbGuest hands everything that callerID has to userID, if callerID is a guest.
func (s *Service) absorbGuest(ctx context.Context, tx *store.Tx, callerID, userID string) error {
	if guest, err := isGuest(ctx, tx, callerID); !guest {
		return err
	}
	if err := s.revoke(ctx, tx, callerID, ""); err != nil {
		return err
	}
	for _, transfer := range s.Transfers {
		if err := transfer(ctx, tx, callerID, userID); err != nil {
			return err
		}
	}
	return alter(ctx, tx, callerID, `DELETE FROM users WHERE id = $1`, callerID)
}
