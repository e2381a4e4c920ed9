package account

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"time"

	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/store"
)

// SessionLifetime is how long a session lasts after its last use. A guest's is their
// only key, so it lasts until they lapse.
const SessionLifetime = 30 * 24 * time.Hour

// renewAfter spares the disk a write on every request.
const renewAfter = time.Hour

// ErrSignedOut refuses a token that is missing, made up, expired or revoked, or
// whose user is banned.
var ErrSignedOut = refusal.New(refusal.SignedOut, "signed_out", "Sign in first.")

// A Session is a signed-in user. The zero Session is nobody.
type Session struct {
	User  User
	Token string
	// Renewed says that the session's lifetime has just begun again.
	Renewed bool
}

// ID returns a name for the session that signs nobody in.
func (s Session) ID() string { return sessionID(s.Token) }

// CSRFToken returns a secret of the session's that a page's script may know, as the
// session's token cannot be worked out from it. Another site's page cannot learn it.
func (s Session) CSRFToken() string { return sessionID("csrf " + s.Token) }

// sessionID is what is stored of a token, so that a copy of the database signs
// nobody in.
func sessionID(token string) string {
	sum := sha256.Sum256([]byte(token))
	return hex.EncodeToString(sum[:])
}

type storedSession struct {
	user   User
	usedAt int64
}

// alter runs a statement that changes a user or their sessions. Every such statement must come
// through here, or a busy server would go on by what it remembers.
func alter(ctx context.Context, tx *store.Tx, userID, statement string, args ...any) error {
	tx.Touch(userID)
	return tx.Exec(ctx, statement, args...)
}

// alterAlone is a write of one such statement.
func (s *Service) alterAlone(ctx context.Context, userID, statement string, args ...any) error {
	return s.db.Write(ctx, func(ctx context.Context, tx *store.Tx) error { return alter(ctx, tx, userID, statement, args...) })
}

// Authenticate returns the session that token belongs to.
func (s *Service) Authenticate(ctx context.Context, token string) (Session, error) {
	id, now := sessionID(token), time.Now()
	stored, err := s.sessions.Get(s.db, id, func() (store.Fact[storedSession], error) {
		var stored storedSession
		err := s.db.QueryRowContext(ctx, `SELECT `+userColumns+`, used_at FROM sessions JOIN users ON users.id = user_id WHERE sessions.id = $1`, id).
			Scan(append(stored.user.fields(), &stored.usedAt)...)
		return store.Fact[storedSession]{Answer: stored, Keys: []string{id}, Subjects: []string{stored.user.ID}}, err
	})
	unused := now.Sub(time.UnixMilli(stored.usedAt))
	switch {
	case err != nil:
		return Session{}, store.OrMissing(err, ErrSignedOut)
	case stored.user.Banned, unused >= SessionLifetime && !stored.user.Guest():
		return Session{}, ErrSignedOut
	}
	session := Session{User: stored.user, Token: token}
	if unused > renewAfter {
		// The session is good whether or not this works, and a full disk
		// should not stop anyone from reading.
		session.Renewed = s.alterAlone(ctx, session.User.ID, `UPDATE sessions SET used_at = $1 WHERE id = $2`, now.UnixMilli(), id) == nil
	}
	return session, nil
}

// SignOut ends a session.
func (s *Service) SignOut(ctx context.Context, session Session) error {
	return s.db.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
		tx.AfterCommit(func() { s.OnRevoke(session.ID()) })
		return alter(ctx, tx, session.User.ID, `DELETE FROM sessions WHERE id = $1`, session.ID())
	})
}

// Sweep deletes expired sessions and codes. It goes on from where the last call ended, or
// each would hold up other writes to pass over every idle guest's session again.
func (s *Service) Sweep(ctx context.Context) error {
	now := time.Now()
	expired := now.Add(-SessionLifetime).UnixMilli()
	if err := s.db.Exec(ctx, `
		DELETE FROM sessions WHERE used_at BETWEEN $1 AND $2 AND EXISTS (SELECT 1 FROM users WHERE users.id = user_id AND email IS NOT NULL)`,
		s.sweptTo.Load(), expired); err != nil {
		return err
	}
	s.sweptTo.Store(expired)
	return s.db.Exec(ctx, `DELETE FROM email_codes WHERE expires_at <= $1`, now.UnixMilli())
}

func openSession(ctx context.Context, tx *store.Tx, userID string) (Session, error) {
	user, err := Get(ctx, tx, userID)
	if err := cmp.Or(err, checkNotBanned(ctx, tx, userID)); err != nil {
		return Session{}, err
	}
	token := rand.Text()
	return Session{User: user, Token: token, Renewed: true},
		tx.Exec(ctx, `INSERT INTO sessions (id, user_id, used_at) VALUES ($1, $2, $3)`, sessionID(token), userID, time.Now().UnixMilli())
}

// revoke ends all of a user's sessions but the one with the token to keep.
func (s *Service) revoke(ctx context.Context, tx *store.Tx, userID, keep string) error {
	tx.Touch(userID)
	ended, err := store.Select(ctx, tx, store.Column[string],
		`DELETE FROM sessions WHERE user_id = $1 AND id <> $2 RETURNING id`, userID, sessionID(keep))
	for _, id := range ended {
		tx.AfterCommit(func() { s.OnRevoke(id) })
	}
	return err
}
