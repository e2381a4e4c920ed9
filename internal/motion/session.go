package motion

import (
	"context"
	"strings"

	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/store"
)

// A State is how far a session has come.
type State string

// The states. A session ends in one of the last two, when it is settled.
const (
	Created   State = "created"
	Active    State = "active"
	Completed State = "completed"
	Aborted   State = "aborted"
)

// A Session is one playing of a game, under the rules of the time of its creation.
type Session struct {
	ID string
	Game
	State         State
	CameraConsent bool
	SaveConsent   bool
	Saved         bool
	CreatedAt     int64
	FinishedAt    int64 // 0 until it is settled
	ExpiresAt     int64 // 0 while it is saved
	Result              // zero until it is settled
}

// Settled reports whether the session has its result.
func (s *Session) Settled() bool { return s.State == Completed || s.State == Aborted }

// selectSessions begins a query for the sessions of user $1 that are alive at time $2.
const selectSessions = `
	SELECT id, mode, rules_version, config_snapshot, state,
		EXISTS (SELECT 1 FROM motion_consents c WHERE c.session_id = id AND purpose = 'camera'),
		EXISTS (SELECT 1 FROM motion_consents c WHERE c.session_id = id AND purpose = 'save'),
		saved_to_history, created_at, COALESCE(finished_at, 0), COALESCE(expires_at, 0),
		COALESCE(active_ms, 0), COALESCE(tracking_ms, 0), score, COALESCE(summary, '{}')
	FROM motion_sessions LEFT JOIN motion_results ON session_id = id
	WHERE user_id = $1 AND (expires_at IS NULL OR expires_at > $2)`

func (s *Session) fields() []any {
	return []any{
		&s.ID, &s.Mode, &s.RulesVersion, store.JSON{Of: &s.Config}, &s.State, &s.CameraConsent, &s.SaveConsent,
		&s.Saved, &s.CreatedAt, &s.FinishedAt, &s.ExpiresAt, &s.ActiveMs, &s.TrackingMs, &s.Score, store.JSON{Of: &s.Summary},
	}
}

var (
	errNoSession  = refusal.New(refusal.Unknown, "unknown_motion_session", "There is no such session. One that is not saved is kept for only a day.")
	errIDInUse    = refusal.New(refusal.Conflict, "session_differs", "That id belongs to a session of another game.")
	errEnded      = refusal.New(refusal.Conflict, "session_ended", "This session has ended. Begin a new one.")
	errNotSettled = refusal.New(refusal.Conflict, "not_settled", "This session has no result yet.")
	errNoCamera   = refusal.New(refusal.Conflict, "camera_consent_required", "Accept the camera notice first.")
	errNoConsent  = refusal.New(refusal.Conflict, "save_consent_required", "A result is saved only with its player's consent.")
)

// load tells nobody whether a session that is not theirs exists. An id is a UUID, which
// may be spelled in either case.
func load(ctx context.Context, r store.Reader, userID, id string) (s Session, err error) {
	err = r.QueryRowContext(ctx, selectSessions+` AND id = $3`, userID, now(), strings.ToLower(id)).Scan(s.fields()...)
	return s, store.OrMissing(err, errNoSession)
}

// Get returns one of a user's sessions.
func (s *Service) Get(ctx context.Context, userID, id string) (Session, error) {
	return load(ctx, s.db, userID, id)
}

// change returns one of a user's sessions as work leaves it. Work keeps it and its rows alike.
func (s *Service) change(ctx context.Context, userID, id string, work func(context.Context, *store.Tx, *Session) error) (session Session, err error) {
	err = s.db.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
		if session, err = load(ctx, tx, userID, id); err != nil {
			return err
		}
		return work(ctx, tx, &session)
	})
	return session, err
}

// Create makes a session under the client's own id, or returns the one that the same request made before.
func (s *Service) Create(ctx context.Context, userID, id string, mode Mode) (session Session, err error) {
	id = strings.ToLower(id)
	err = s.db.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
		game, err := current(ctx, tx, mode)
		if err != nil {
			return err
		}
		if err := tx.Exec(ctx, `DELETE FROM motion_sessions WHERE id = $1 AND expires_at <= $2`, id, now()); err != nil {
			return err
		}
		created := now()
		if err := tx.Exec(ctx, `
			INSERT INTO motion_sessions (id, user_id, mode, rules_version, config_snapshot, state, created_at, expires_at)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT (id) DO NOTHING`,
			id, userID, mode, game.RulesVersion, store.JSON{Of: game.Config}, Created, created, expiry(created)); err != nil {
			return err
		}
		if session, err = load(ctx, tx, userID, id); err == nil && session.Mode != mode {
			return errIDInUse
		}
		return err
	})
	return session, err
}

func expiry(from int64) int64 { return from + sessionLifetime.Milliseconds() }

// Choices give or withdraw consent. One that is nil leaves things as they are.
type Choices struct{ Camera, Save *bool }

// Consent records a player's choices for one session. Withdrawing consent to save takes the
// result out of their history, leaderboards and exports, and it expires as if never saved.
func (s *Service) Consent(ctx context.Context, userID, id string, choices Choices) (Session, error) {
	return s.change(ctx, userID, id, func(ctx context.Context, tx *store.Tx, session *Session) error {
		if err := session.choose(ctx, tx, "camera", &session.CameraConsent, choices.Camera); err != nil {
			return err
		}
		if err := session.choose(ctx, tx, "save", &session.SaveConsent, choices.Save); err != nil {
			return err
		}
		if !session.Saved || session.SaveConsent {
			return nil
		}
		if err := tx.Exec(ctx, `DELETE FROM motion_exports WHERE user_id = $1 AND from_at <= $2 AND to_at > $2 AND mode IN ('', $3)`,
			userID, session.FinishedAt, session.Mode); err != nil {
			return err
		}
		return session.setSaved(ctx, tx, userID, false)
	})
}

func (s *Session) choose(ctx context.Context, tx *store.Tx, purpose string, given, choice *bool) error {
	if choice == nil || *choice == *given {
		return nil
	}
	if *given = *choice; *given {
		return tx.Exec(ctx, `INSERT INTO motion_consents (session_id, purpose, given_at) VALUES ($1, $2, $3)`, s.ID, purpose, now())
	}
	return tx.Exec(ctx, `DELETE FROM motion_consents WHERE session_id = $1 AND purpose = $2`, s.ID, purpose)
}

// Start makes a session active, if it is not already.
func (s *Service) Start(ctx context.Context, userID, id string) (Session, error) {
	return s.change(ctx, userID, id, func(ctx context.Context, tx *store.Tx, session *Session) error {
		switch {
		case session.Settled():
			return errEnded
		case !session.CameraConsent:
			return errNoCamera
		}
		session.State = Active
		return tx.Exec(ctx, `UPDATE motion_sessions SET state = $1 WHERE id = $2`, Active, session.ID)
	})
}

// Save puts a result in its player's history, where it never expires.
func (s *Service) Save(ctx context.Context, userID, id string) (Session, error) {
	return s.change(ctx, userID, id, func(ctx context.Context, tx *store.Tx, session *Session) error {
		switch err := checkRegistered(ctx, tx, userID); {
		case err != nil:
			return err
		case !session.Settled():
			return errNotSettled
		case !session.SaveConsent:
			return errNoConsent
		}
		return session.setSaved(ctx, tx, userID, true)
	})
}

func (s *Session) setSaved(ctx context.Context, tx *store.Tx, userID string, saved bool) error {
	s.Saved, s.ExpiresAt = saved, 0
	var expiresAt *int64
	if !saved {
		s.ExpiresAt = expiry(s.FinishedAt)
		expiresAt = &s.ExpiresAt
	}
	if err := tx.Exec(ctx, `UPDATE motion_sessions SET saved_to_history = $1, expires_at = $2 WHERE id = $3`, saved, expiresAt, s.ID); err != nil {
		return err
	}
	return Relist(ctx, tx, userID)
}
