package motion

import (
	"bytes"
	"context"
	"crypto/rand"
	"time"

	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/store"
)

const (
	// exportLifetime runs from when an export is ready, or has failed.
	exportLifetime = 10 * time.Minute
	// pendingLifetime lets an export wait out a server that is down overnight.
	pendingLifetime = 24 * time.Hour
	maxExports      = 10 // of one user at a time
	maxExportRows   = 100_000
)

// An ExportState is how far an export has come.
type ExportState string

// The states of an export.
const (
	Pending ExportState = "pending"
	Ready   ExportState = "ready"
	Failed  ExportState = "failed"
)

// An Export is a range of a user's history as a CSV file.
type Export struct {
	ID string
	Filter
	State     ExportState
	Rows      int // written so far
	CreatedAt int64
	ExpiresAt int64
}

const exportColumns = `id, mode, from_at, to_at, state, written, created_at, expires_at`

func (e *Export) fields() []any {
	return []any{&e.ID, &e.Mode, &e.From, &e.To, &e.State, &e.Rows, &e.CreatedAt, &e.ExpiresAt}
}

var (
	errNoExport    = refusal.New(refusal.Unknown, "unknown_export", "There is no such export. One is kept for only %.0f minutes.", exportLifetime.Minutes())
	errNotReady    = refusal.New(refusal.Conflict, "export_not_ready", "This export is not ready.")
	errManyExports = refusal.New(refusal.TooFrequent, "too_many_exports", "You have %d exports already. Wait for one to expire.", maxExports)
	errLongExport  = refusal.New(refusal.TooLarge, "export_too_large", "An export holds at most %d results. Choose a shorter range.", maxExportRows)
)

// StartExport queues an export of a user's saved results.
func (s *Service) StartExport(ctx context.Context, userID string, f Filter) (Export, error) {
	f, err := f.resolved()
	if err != nil {
		return Export{}, err
	}
	switch tooLong, err := store.Exists(ctx, s.db, `
		SELECT 1 FROM motion_sessions WHERE user_id = $1 AND saved_to_history = TRUE AND finished_at >= $2 AND finished_at < $3 AND $4 IN ('', mode)
		LIMIT 1 OFFSET $5`, userID, f.From, f.To, f.Mode, s.mostRows); {
	case err != nil:
		return Export{}, err
	case tooLong:
		return Export{}, errLongExport
	}
	export := Export{ID: rand.Text(), Filter: f, State: Pending, CreatedAt: now(), ExpiresAt: after(pendingLifetime)}
	return export, s.db.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
		if err := checkRegistered(ctx, tx, userID); err != nil {
			return err
		}
		switch full, err := store.Exists(ctx, tx, `SELECT 1 FROM motion_exports WHERE user_id = $1 AND expires_at > $2 LIMIT 1 OFFSET $3`, userID, now(), maxExports-1); {
		case err != nil:
			return err
		case full:
			return errManyExports
		}
		tx.AfterCommit(s.wake)
		return tx.Exec(ctx, `
			INSERT INTO motion_exports (id, user_id, mode, from_at, to_at, state, created_at, expires_at) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`,
			export.ID, userID, f.Mode, f.From, f.To, Pending, export.CreatedAt, export.ExpiresAt)
	})
}

func loadExport(ctx context.Context, r store.Reader, userID, id string) (e Export, err error) {
	err = r.QueryRowContext(ctx, `SELECT `+exportColumns+` FROM motion_exports WHERE id = $1 AND user_id = $2 AND expires_at > $3`,
		id, userID, now()).Scan(e.fields()...)
	return e, store.OrMissing(err, errNoExport)
}

// Export returns one of a user's exports.
func (s *Service) Export(ctx context.Context, userID, id string) (Export, error) {
	return loadExport(ctx, s.db, userID, id)
}

// ExportFile returns the content of one of a user's exports, once there is all of it.
func (s *Service) ExportFile(ctx context.Context, userID, id string) ([]byte, error) {
	return store.Read(ctx, s.db, func(r store.Reader) ([]byte, error) {
		switch export, err := loadExport(ctx, r, userID, id); {
		case err != nil:
			return nil, err
		case export.State != Ready:
			return nil, errNotReady
		}
		parts, err := store.Select(ctx, r, store.Column[[]byte], `SELECT content FROM motion_export_parts WHERE export_id = $1 ORDER BY first_row`, id)
		return bytes.Join(parts, nil), err
	})
}
