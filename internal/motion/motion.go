// Package motion keeps the results of the camera games.
//
// The games run in the browser, and neither video nor joints reach the server. All
// that it sees of one is a summary, which it checks against the rules frozen in the
// session. That catches mistakes and impossible scores, but not a plausible lie.
//
// Nothing is kept for long unless its player consents. Every query leaves out what
// has expired, so when Sweep deletes it makes no difference to anyone.
package motion

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/baize-games/baize/internal/account"
	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/store"
)

const (
	// sessionLifetime runs from a session's creation, and again from its settlement.
	sessionLifetime = 24 * time.Hour
	// sweepBatch keeps a backlog of deletions from holding up other writes.
	sweepBatch = 200
)

// Service keeps sessions, results and exports. Exports are built only while Run runs.
type Service struct {
	db     *store.DB
	log    *slog.Logger
	queued chan struct{} // tells Run of a new export
	// mostRows bounds an export, which is in memory while it is downloaded.
	mostRows int
}

// New returns a Service.
func New(db *store.DB, log *slog.Logger) *Service {
	return &Service{db: db, log: log, queued: make(chan struct{}, 1), mostRows: maxExportRows}
}

func now() int64 { return time.Now().UnixMilli() }

func after(d time.Duration) int64 { return time.Now().Add(d).UnixMilli() }

var errGuest = refusal.New(refusal.Forbidden, "account_required", "A guest's results are kept for only a day. Sign in or sign up first.")

// checkRegistered refuses a guest.
func checkRegistered(ctx context.Context, r store.Reader, userID string) error {
	user, err := account.Get(ctx, r, userID)
	if err == nil && user.Guest() {
		return errGuest
	}
	return err
}

// Transfer gives a guest's sessions to the user they signed in as. They stay unsaved.
func Transfer(ctx context.Context, tx *store.Tx, guestID, userID string) error {
	return tx.Exec(ctx, `UPDATE motion_sessions SET user_id = $2 WHERE user_id = $1`, guestID, userID)
}

// Hold keeps a guest from lapsing before their sessions have expired.
func Hold(ctx context.Context, r store.Reader, guestID string) (bool, error) {
	return store.Exists(ctx, r, `SELECT 1 FROM motion_sessions WHERE user_id = $1 AND expires_at > $2`, guestID, now())
}

// Sweep deletes the sessions and exports that have expired.
func (s *Service) Sweep(ctx context.Context) error {
	const expired = `expires_at <= $1`
	return errors.Join(s.deleteAll(ctx, "motion_sessions", expired, now()), s.deleteAll(ctx, "motion_exports", expired, now()))
}

// deleteAll deletes the rows of a table that meet a condition, a batch at a time.
func (s *Service) deleteAll(ctx context.Context, table, condition string, arg any) error {
	ids := `SELECT id FROM ` + table + ` WHERE ` + condition
	for {
		if found, err := store.Exists(ctx, s.db, ids, arg); !found {
			return err
		}
		if err := s.db.Exec(ctx, `DELETE FROM `+table+` WHERE id IN (`+ids+` LIMIT $2)`, arg, sweepBatch); err != nil {
			return err
		}
	}
}
