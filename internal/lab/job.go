package lab

import (
	"context"

	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/playtest"
)

// These bound the jobs that are over. Each counts for its reports, and for jobBytes more.
const (
	maxKeptPerUser = 10
	maxKeptBytes   = 64 << 20
	jobBytes       = 64 << 10
)

// A Status is how far a job has come.
type Status string

// The statuses.
const (
	Queued      Status = "queued"
	Running     Status = "running"
	Done        Status = "done"
	Cancelled   Status = "cancelled"
	Interrupted Status = "interrupted" // its node stopped or died
	Failed      Status = "failed"      // by the server's fault; a fault in the rules is in the report
)

// A Job is a playtest at one moment.
type Job struct {
	ID              string
	DraftID, GameID string
	GameName        string
	Status          Status
	Progress        float64 // from 0 to 1
	CreatedAt       int64
	EndedAt         int64
	Reported        bool              // it has reports, which a list leaves out
	Reports         []playtest.Report // once it is over: one for each setup that it came to
}

// Over reports whether the job has ended, in whatever way.
func (j Job) Over() bool { return j.EndedAt != 0 }

const jobColumns = `id, draft_id, game_id, game_name, status, progress, created_at, ended_at, bytes > 0`

func (j *Job) fields() []any {
	return []any{&j.ID, &j.DraftID, &j.GameID, &j.GameName, &j.Status, &j.Progress, &j.CreatedAt, &j.EndedAt, &j.Reported}
}

func list(ctx context.Context, r store.Reader, userID string) ([]Job, error) {
	return store.Select(ctx, r, (*Job).fields, `SELECT `+jobColumns+` FROM playtests WHERE owner_id = $1 ORDER BY created_at DESC, id`, userID)
}

func get(ctx context.Context, r store.Reader, userID, id string) (j Job, err error) {
	err = r.QueryRowContext(ctx, `SELECT `+jobColumns+`, reports FROM playtests WHERE id = $1 AND owner_id = $2`, id, userID).
		Scan(append(j.fields(), store.JSON{Of: &j.Reports})...)
	return j, store.OrMissing(err, errUnknown)
}

// trim drops the oldest finished jobs that are past the limits.
func trim(ctx context.Context, tx *store.Tx) error {
	return tx.Exec(ctx, `
		DELETE FROM playtests WHERE id IN (
			SELECT id FROM (
				SELECT id,
					ROW_NUMBER() OVER (PARTITION BY owner_id ORDER BY created_at DESC, id) AS own,
					SUM(bytes + $3) OVER (ORDER BY created_at DESC, id) - bytes AS newer
				FROM playtests WHERE ended_at > 0) AS kept
			WHERE own > $1 OR newer > $2)`, maxKeptPerUser, maxKeptBytes, jobBytes)
}
